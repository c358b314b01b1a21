#pragma once

#include "core/base/embedded.hpp"

namespace warplife {

EmbeddedFiles gpu_files();  // The kernels' sources and what they include, to show and to compile.

}  // namespace warplife
