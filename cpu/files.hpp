#pragma once

#include "core/base/embedded.hpp"

namespace warplife {

EmbeddedFiles cpu_files();  // The engines' sources, for the lab to show.

}  // namespace warplife
