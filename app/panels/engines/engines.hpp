// The parts of the side panel's comparison of engines.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/panels/parts.hpp"
#include "app/ui/charts.hpp"

namespace warplife::panels {

// Where the columns begin, from the list's left, at 96 dpi.
inline constexpr float name_column = 19;
inline constexpr float time_column = 146;
inline constexpr float speed_up_column = 246;

inline ImU32 ink_of(const EngineStatus& engine) {
  return engine.info->processor.is_gpu ? ui::colour::gpu : ui::colour::cpu;
}

struct Scales {
  ui::LogScale time;
  ui::LogScale speed_up;
};

Scales scales_for(const std::vector<EngineStatus>& engines);

// Within an engine's row: its time and speed-up, each on a logarithmic bar, or why it has none.
void engine_figures(ui::Area line, const EngineStatus& engine, const Status& status,
                    const Scales& scales);

// One line for all the engines that cannot run the board. A click lists them. Nothing if all can.
void unavailable_engines(const Session& session, const std::vector<Unavailable>& groups);

// A chart of the current engine's times.
void recent_times(const Status& status, float height);

}  // namespace warplife::panels
