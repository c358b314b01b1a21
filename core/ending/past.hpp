// The way to a board since its last change. It shares nothing that changes, so any thread may use
// it.
#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "core/history/timeline.hpp"

namespace warplife {

struct Past {
  struct Logged {
    Int generation;
    Change change;
  };

  EngineTable engines;
  EngineChoice choice;
  // With `changes`, it makes the board as the last change left it. Null if that is forgotten.
  SharedStart origin;
  std::vector<Logged> changes;           // Oldest first.
  std::vector<SharedStart> checkpoints;  // Since then, oldest first.
};

// The generation of the last change, or the board's first. None if the history has forgotten it.
std::optional<Int> last_changed_at(const Timeline& timeline);

// It is replayed on `auto`, as the pinned engine may be unable to run an earlier rule.
Past past_of(const Timeline& timeline, const EngineTable& engines);

// Takes a world that was made from the origin to the last change. False after a stop request.
bool replay(World& world, const Past& past, const std::stop_token& stop);

}  // namespace warplife
