// Measuring a table of engines: a race on the user's board, or a sweep over sizes.
#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/life/world.hpp"
#include "core/measure/measurement.hpp"

namespace warplife::measure {

// An engine that shifts whole arrays, on a torus and on dead edges.
struct ShiftCost {
  std::string engine;
  Size size;
  Seconds circular{};
  Seconds zero_padded{};

  double ratio() const { return circular / zero_padded; }
};

struct Report {
  enum class State { running, finished, cancelled };

  std::vector<Measurement> results;  // By size, then in the table's order.
  std::vector<ShiftCost> shift_costs;
  State state = State::running;
  double progress = 0;  // From 0 to 1.
  std::string doing;    // "tiled at 4096x4096"
};

// Is shown the results so far before each measurement, on the measuring thread. The engines of a
// contest are then at rest, and so is the live one.
using Observer = std::function<void(const Report&)>;

// Verifies and times every engine on a copy of the world's cells. The world's own engine enters
// even where there is no room for it to hold a second board.
Report race(const EngineTable& table, const World& world, const Settings& settings,
            const Observer& observe, const std::stop_token& stop);

struct SweepPlan {
  // If empty, squares double from 64x64, and each engine drops out where it would need longer
  // than Settings::longest_generation for a pass, or take over half of the free memory.
  // The engines must then be dense.
  std::vector<Size> sizes;
  Topology edges;
  Rule rule;
};

// Up to what fits, with this board's rule and edges. Open ones become dead ones.
SweepPlan sweep_like(const BoardSpec& spec);

// Those whose time depends on the size alone, which is what a sweep asks about.
EngineTable dense_engines(EngineTable table);

// Verifies and times every engine at every size, on a soup. Several sizes also give shift costs.
Report sweep(const EngineTable& table, const SweepPlan& plan, const Settings& settings,
             const Observer& observe, const std::stop_token& stop);

}  // namespace warplife::measure
