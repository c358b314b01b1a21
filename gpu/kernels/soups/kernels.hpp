#pragma once

#include <memory>

#include "gpu/kernel.hpp"

namespace warplife::gpu::soups {

std::shared_ptr<const Kernel> maker();           // A thread to a soup. It takes a MakeJob.
std::shared_ptr<const Kernel> conway_settler();  // A block to a soup. It takes a SettleJob.

}  // namespace warplife::gpu::soups
