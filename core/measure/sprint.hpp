// Timing an engine that is not dense. What a generation costs it depends on the cells, on how far
// it leaps and on what it has already learnt. So each batch is a sprint: a new universe, given the
// same cells, with the step doubling.
#pragma once

#include <optional>
#include <stop_token>

#include "core/life/world.hpp"
#include "core/measure/measurement.hpp"

namespace warplife::measure {

// A pattern that repeats would leap to the last generation there is.
inline constexpr int longest_sprint_exponent = 100;

// Cells to sprint from.
struct Specimen {
  BoardSpec spec;
  Cells cells;
  std::optional<Size> crop;
  double scale = 1;  // How many times larger the whole is.
};

// The world's live cells, or of a dense board with too many of them, those in their middle.
Specimen specimen_of(const World& world, const Settings& settings);

Specimen soup_specimen(const BoardSpec& spec, Soup soup);

// Checks the engine on at most 512x512 cells from the specimen's middle.
std::optional<Mismatch> verify(const EngineInfo& info, const Specimen& specimen,
                               const Settings& settings, const std::stop_token& stop);

// The first sprint lasts ten times Settings::batch, and the others go as far. None if stopped.
std::optional<Timing> time_sprints(const EngineInfo& info, const Specimen& specimen,
                                   const Settings& settings, const std::stop_token& stop);

}  // namespace warplife::measure
