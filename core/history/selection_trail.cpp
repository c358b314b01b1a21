#include "core/history/selection_trail.hpp"

#include <algorithm>
#include <utility>

#include "core/base/error.hpp"
#include "core/history/board_snapshot.hpp"

namespace warplife {

void SelectionTrail::carry(const std::optional<Box>& to) {
  ++traces_.carries;
  traces_.carried_to = to;
}

void SelectionTrail::select(const std::optional<Box>& area) {
  // A nudge's selection arrives ahead of it, so only one that no edit caught up with counts.
  reselected_ |= std::exchange(selection_, area) != traces_.carried_to;
}

void SelectionTrail::shrink(const World& world) {
  if (selection_ == whole_plane()) {
    const Box all = world.extent().bounds;
    return carry(all.empty() ? std::nullopt : std::optional(all));
  }
  const Box live = selection_ ? extent_within(world, *selection_).bounds : Box{};
  if (live.empty()) throw Error("the selection has no live cells");
  carry(live);
}

void SelectionTrail::return_to_run(int64_t changes) {
  const auto noted = at_start_of_run_.find(changes);
  if (noted != at_start_of_run_.end()) carry(noted->second);
}

void SelectionTrail::pass(const History& history, int64_t from, int64_t to) {
  if (to < from) return carry(history.entry(to).selection);
  for (; from < to; ++from) {
    const Entry& entry = history.entry(from);
    if (entry.carried_to) carry(entry.carried_to);
    const auto* fill = std::get_if<FillArea>(std::get_if<Edit>(&entry.change));
    if (fill != nullptr && fill->soup.density > 0) traces_.seed = fill->soup.seed;
  }
}

void SelectionTrail::recorded(const History& history, int64_t changes) {
  reselected_ = false;
  std::erase_if(at_start_of_run_, [&](const auto& run) {
    return run.first < history.begin() || run.first > changes;
  });
  pass(history, std::max(changes, history.begin()), changes + 1);
}

}  // namespace warplife
