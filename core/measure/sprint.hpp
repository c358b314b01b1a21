// Timing an engine that is not dense. What a generation costs it depends on the cells, on how far
// it goes and on what it has already learnt. So each batch is a sprint: a new universe, given the
// same cells, flat out.
#pragma once

#include <optional>
#include <stop_token>

#include "core/measure/specimen.hpp"

namespace warplife::measure {

// A pattern that repeats would leap to the last generation there is.
inline constexpr int longest_sprint_exponent = 100;

// For an engine that does not leap. It is far enough for the first pass, with every tile awake, to
// count for little, and too near for a young soup to settle on the way.
inline constexpr int longest_stepped_sprint = 1536;

struct Sprints {
  Timing timing;
  EngineCounts counts;  // At the end of the last.
};

// The first sprint has a limited time, and the others go as far. None if stopped.
std::optional<Sprints> time_sprints(const EngineInfo& info, const Specimen& specimen,
                                    const Settings& settings, const std::stop_token& stop);

}  // namespace warplife::measure
