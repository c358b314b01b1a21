#pragma once

#include "app/options.hpp"

namespace warplife {

// Returns when the user closes the window. Throws Error if it cannot be opened.
void run_window(const WindowOptions& options, const EngineTable& engines);

}  // namespace warplife
