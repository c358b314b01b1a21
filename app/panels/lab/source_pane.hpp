#pragma once

#include <vector>

#include "core/life/engine_info.hpp"

namespace warplife::panels {

// An engine's source in colour, opened at its kernel, under a picker that sets `file` and a button
// that sets `wide`.
void source_pane(const std::vector<SourceFile>& files, size_t& file, bool& wide);

}  // namespace warplife::panels
