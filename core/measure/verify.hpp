// Checking an engine against the reference, with no second copy of a large board.
#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "core/life/world.hpp"
#include "core/measure/measurement.hpp"

namespace warplife::measure {

// The whole board up to 4096x4096 cells, or fewer under a rule that is not plain. Of a larger one:
// its corners, some seeded windows, and a band across it each way, which crosses every seam between
// an engine's tiles.
std::vector<Rect> checked_windows(Size size, const Rule& rule = {});

// Advances the engine by one generation, which catches most faults at their source, then by more
// than a pass. After a stop request the result means nothing.
std::optional<Mismatch> verify(Engine& engine, const std::stop_token& stop);

// The same for a universe whose cells are within centred(spec.size), over several lengths of leap.
std::optional<Mismatch> verify(Universe& universe, const BoardSpec& spec,
                               const std::stop_token& stop);

// The part of the world's cells that verify takes: at most 512x512, from their middle.
Cells cells_to_verify(const World& world);

// Checks the engine on those cells, on a board like `spec` that is no larger than they need.
std::optional<Mismatch> verify(const EngineInfo& info, BoardSpec spec, const Cells& cells,
                               const Settings& settings, const std::stop_token& stop);

}  // namespace warplife::measure
