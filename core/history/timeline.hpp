// A world and its place in its history. Undo, redo, reset, stepping and rewinding are all one
// thing: a journey to a moment, which starts from here or from a checkpoint and replays the log.
#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/say.hpp"
#include "core/history/history.hpp"
#include "core/history/history_status.hpp"
#include "core/history/leaps.hpp"
#include "core/history/selection_trail.hpp"

namespace warplife {

// A board with all the changes that the user has not taken back with Undo.
struct BoardTip {
  Lineage lineage;
  Moment moment;
  int64_t boards_back = 0;  // From the current one.
  bool undone = false;      // Even the change that began it was taken back.
};

class Timeline {
 public:
  Timeline(const EngineTable& table, EngineChoice choice, const SharedStart& start, uint64_t budget,
           Say say);

  const World& world() const { return world_; }
  const History& history() const { return history_; }
  Moment now() const { return {applied_, world_.generation()}; }
  const Lineage& lineage() const { return history_.lineage(active_); }
  HistoryStatus status() const;
  // Of each board that a journey can still reach, the latest first.
  std::vector<BoardTip> tips() const;

  // Where a change would join the log, and so where undoing it would lead. That is now, except
  // that a Restart goes after the changes which a rewind or a reset has passed.
  Moment place_for(const Change& change) const;
  // Changes the world and logs that. Whatever the log held beyond that place is dropped.
  void perform(Change change, std::string_view name, uint64_t stroke = 0);
  void describe(Description description);  // At all of the board's generations.
  // The user's, even while a replay has borrowed another engine.
  const EngineChoice& choice() const { return lent_ ? *lent_ : world_.choice(); }
  // A journey goes on after either.
  void switch_engine(EngineChoice choice);
  void pin(bool pinned);
  void set_demand(Demand demand) { world_.set_demand(demand); }

  void select(const std::optional<Box>& area) { trail_.select(area); }
  void shrink_selection() { trail_.shrink(world_); }
  void note_start_of_run();

  // These start a journey, which advance carries on. To undo and redo, all the generations since a
  // change are one step: the run.
  void undo();
  void redo();
  void reset();
  void go_to(const Int& generation);  // Or as near as the history allows.
  void go_to(const BoardTip& tip) { set_out(tip.moment, tip.moment.changes); }
  const std::optional<Moment>& destination() const { return destination_; }
  void end_journey();

  // As World::advance_slice, but it also stops short at a logged change or the destination.
  Progress advance(Int at_most, Seconds budget, const std::stop_token& stop);

  // About how long it took to get here from the last checkpoint.
  Seconds replay_time() const { return replay_time_; }
  void checkpoint_started() { unkept_time_ += std::exchange(replay_time_, {}); }
  void keep(const Checkpoint& checkpoint, uint64_t serial);

  // After DeviceLost: makes a new world from the last checkpoint, and says so. If the board is
  // lost, an empty one stands in for it.
  void recover(std::string_view cause);

 private:
  uint64_t board() const { return history_.lineage(applied_).board; }
  int64_t step_before(int64_t changes) const;
  int64_t step_after(int64_t changes) const;
  bool has_inverses(int64_t from) const;
  Int earliest() const;
  Int start_of_run() const;
  bool has_run() const;
  std::optional<Int> run_to_redo() const;
  Moment moment_at(const Int& generation) const;
  Moment moment_after(int64_t changes) const;

  template <typename Step>
  void with_any_engine(Step step);
  std::optional<Box> apply(const Change& change);
  void record(const Moment& place, Entry entry);
  void apply_and_record(Change change, std::string_view name, uint64_t stroke);
  const MoveArea* move_continued_by(const MoveArea& nudge) const;
  void recall_description();
  void restore(const Checkpoint& checkpoint);
  void repair();
  void set_out(const Moment& destination, int64_t active);
  void apply_due_changes();

  // In timeline_engines.cpp.
  void borrow_engine(std::string name);
  void return_engine();
  void forget_loan();
  const EngineInfo* engine_that_leaps() const;
  void borrow_engine_for(const Leap& leap);
  void suit_engine_to_replay();
  bool quick_to_replay(const Moment& fault, Seconds took) const;

  const EngineTable& table_;
  Say say_;
  World world_;
  History history_;
  int64_t applied_ = 0;  // Entries in the world. Those from here to active_ were rewound past.
  int64_t active_ = 0;   // Entries from here on were undone.
  int64_t wanted_ = 0;   // From here on it was Undo that did so, and not a reset or a visit.
  Int latest_;
  SelectionTrail trail_;
  std::map<int64_t, Int> undone_ends_;  // Of runs, each by the number of entries before it.
  std::optional<Moment> destination_;
  std::optional<EngineChoice> lent_;  // The user's engine, while the replay needs another.
  std::optional<Leap> lent_for_;
  Leaps leaps_;
  Progress pace_;  // The last slice of this journey, unless its engine leaps.
  Seconds replay_time_{};
  Seconds unkept_time_{};  // From the last checkpoint that was kept to the last that was begun.
};

}  // namespace warplife
