// History and Super boards on engines that have only two states.
#pragma once

#include <optional>
#include <string>

#include "core/life/engine_info.hpp"
#include "core/life/world.hpp"

namespace warplife {

// For an engine that was asked for by name. If it runs the rule only without its marks, this puts
// the live cells under the base rule, and returns a warning.
std::optional<std::string> drop_marks_for(const EngineInfo& engine, Start& start);

}  // namespace warplife
