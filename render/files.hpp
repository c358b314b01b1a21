#pragma once

#include "core/base/embedded.hpp"

namespace warplife {

EmbeddedFiles shader_files();  // shaders/

}  // namespace warplife
