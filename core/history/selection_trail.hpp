// The selection is the editor's. The history notes it with each change and each run, so that undo,
// redo and reset can put it back. The editor follows by `traces`.
#pragma once

#include <map>
#include <optional>

#include "core/history/history.hpp"
#include "core/history/history_status.hpp"

namespace warplife {

class SelectionTrail {
 public:
  const std::optional<Box>& selection() const { return selection_; }
  const EditTraces& traces() const { return traces_; }
  // Since the last change, which ends a run of nudges.
  bool reselected() const { return reselected_; }

  void select(const std::optional<Box>& area);
  void shrink(const World& world);  // To its live cells. Throws Error if it has none.

  // A run goes by the number of entries before it.
  void note_run(int64_t changes) { at_start_of_run_[changes] = selection_; }
  void return_to_run(int64_t changes);

  // Passes the entries between two places in the log, in either direction.
  void pass(const History& history, int64_t from, int64_t to);
  // After History::record, at that place.
  void recorded(const History& history, int64_t changes);

 private:
  void carry(const std::optional<Box>& to);

  std::optional<Box> selection_;
  EditTraces traces_;
  bool reselected_ = false;
  std::map<int64_t, std::optional<Box>> at_start_of_run_;
};

}  // namespace warplife
