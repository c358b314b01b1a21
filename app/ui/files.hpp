#pragma once

#include "core/base/embedded.hpp"

namespace warplife {

EmbeddedFiles font_files();  // fonts/text, fonts/bold and fonts/code.

}  // namespace warplife
