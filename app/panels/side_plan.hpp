// How the side panel's height is shared out. The engines' rows come first: as the window shrinks
// the small print and the charts give way, then the tabs move out to a drawer, and only then does
// the list scroll. All lengths are at 96 dpi.
#pragma once

namespace warplife::panels {

// The parts that keep their height, from the top, each with the gap that goes with it.
namespace side_height {
inline constexpr float margin = 8;
inline constexpr float rule = 28;
inline constexpr float figures = 40;
inline constexpr float heading = 28;
inline constexpr float auto_row = 22;
inline constexpr float skipping_heading = 18;
inline constexpr float unavailable = 22;
inline constexpr float tab_strip = 34;
inline constexpr float footer = 24;

inline constexpr float note = 15;  // Small print beneath a row.
inline constexpr float least_chart = 44;
inline constexpr float least_tab = 156;
}  // namespace side_height

struct SidePlan {
  float graph = 28;    // Of the population.
  float row = 18;      // An engine's.
  bool notes = false;  // Whether auto and the skipping engines have their small print.
  float tab = 0;       // 0 if it opens in the drawer.
};

// What is left over goes to the chart of recent times.
SidePlan plan_side(float height, int engines, int skipping_engines);

}  // namespace warplife::panels
