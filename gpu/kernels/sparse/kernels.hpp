#pragma once

#include <memory>

#include "gpu/kernel.hpp"

namespace warplife::gpu::sparse {

// advance_awake with the circuits that are built into the program. Each takes a PassJob.
std::shared_ptr<const Kernel> conway_pass();
std::shared_ptr<const Kernel> any_counts_pass();
std::shared_ptr<const Kernel> any_table_pass();

}  // namespace warplife::gpu::sparse
