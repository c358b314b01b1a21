#pragma once

#include "core/base/embedded.hpp"

namespace warplife {

EmbeddedFiles example_kernels();  // assets/kernels/.

}  // namespace warplife
