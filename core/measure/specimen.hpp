// The cells that an engine which is not dense is timed on. They are always a whole board: a part
// would settle, and repeat itself, in ways that the whole does not.
#pragma once

#include <functional>
#include <memory>

#include "core/life/world.hpp"
#include "core/measure/measurement.hpp"

namespace warplife::measure {

struct Specimen {
  Int generation;
  // A new universe with the cells. After the first it may be null: there are no more.
  std::function<std::unique_ptr<Universe>()> fresh;
};

// Throws Error, with the reason, for a board beyond the settings' limits. One on the GPU is copied
// there for a GPU engine. Unless Settings::board_moves_on, the world must stay as it is meanwhile.
Specimen specimen_of(const World& world, const EngineInfo& info, const Settings& settings);

// Settings::soup, made where the engine keeps it.
Specimen soup_specimen(const BoardSpec& spec, const EngineInfo& info, const Settings& settings);

Specimen cells_specimen(const BoardSpec& spec, Cells cells, const EngineInfo& info,
                        const Settings& settings);

}  // namespace warplife::measure
