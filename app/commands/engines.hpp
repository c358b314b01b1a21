#pragma once

#include "app/options/options.hpp"

namespace warplife {

// `warplife engines`.
void list_engines(const EnginesOptions& options, const EngineTable& engines);

}  // namespace warplife
