#pragma once

#include <optional>

#include "core/simulation/status.hpp"

namespace warplife {

// A generation to show, and its own population.
struct ShownCount {
  Int generation;
  std::optional<Int> population;  // None until it has been counted.
};

// A slow count lags the board. While that runs, the last generation counted is shown.
inline ShownCount shown_count(const Status& status) {
  if (!status.extent_stale) return {status.generation, status.population};
  if (status.populations.empty()) return {status.generation, std::nullopt};
  const auto& [generation, population] = status.populations.back();
  if (status.running || generation == status.generation) return {generation, population};
  return {status.generation, std::nullopt};
}

}  // namespace warplife
