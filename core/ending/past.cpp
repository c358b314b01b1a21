#include "core/ending/past.hpp"

#include <algorithm>

namespace warplife {

std::optional<Int> last_changed_at(const Timeline& timeline) {
  const History& history = timeline.history();
  const int64_t changes = timeline.now().changes;
  const Moment& start = history.lineage(changes).start;
  if (start.changes == changes) return start.generation;
  if (changes == history.begin()) return std::nullopt;
  return history.entry(changes - 1).generation;
}

Past past_of(const Timeline& timeline, const EngineTable& engines) {
  const History& history = timeline.history();
  const int64_t changes = timeline.now().changes;
  const std::optional<Int> changed_at = last_changed_at(timeline);
  Past past{engines, {.options = timeline.choice().options}};
  std::optional<Checkpoint> kept = history.latest_before(timeline.now());
  while (kept && kept->moment.changes == changes && kept->moment.generation != changed_at) {
    past.checkpoints.push_back(kept->start);
    kept = history.latest_before({changes, kept->moment.generation - 1});
  }
  std::ranges::reverse(past.checkpoints);
  if (!kept || !changed_at) return past;
  past.origin = kept->start;
  for (int64_t index = kept->moment.changes; index < changes; ++index) {
    past.changes.push_back({history.entry(index).generation, history.entry(index).change});
  }
  return past;
}

bool replay(World& world, const Past& past, const std::stop_token& stop) {
  for (const auto& [generation, change] : past.changes) {
    world.advance(generation - world.generation(), stop);
    if (stop.stop_requested()) return false;
    apply_change(world, change);
  }
  return true;
}

}  // namespace warplife
