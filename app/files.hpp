#pragma once

#include "core/base/embedded.hpp"

namespace warplife {

EmbeddedFiles app_files();  // The example kernels, and fonts/.

}  // namespace warplife
