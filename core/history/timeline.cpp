#include "core/history/timeline.hpp"

#include <algorithm>

#include "core/base/clock.hpp"
#include "core/base/error.hpp"

namespace warplife {
namespace {

constexpr std::string_view run_name = "run";

}  // namespace

Timeline::Timeline(const EngineTable& table, EngineChoice choice, const SharedStart& start,
                   uint64_t budget, Say say)
    : table_(table),
      say_(std::move(say)),
      world_(table, std::move(choice), *start),
      history_(start, budget),
      latest_(world_.generation()) {}

// The two ends of an undo step: one entry, or all of a stroke's.
int64_t Timeline::step_before(int64_t changes) const {
  const uint64_t stroke = history_.entry(--changes).stroke;
  while (stroke != 0 && changes > history_.begin() &&
         history_.entry(changes - 1).stroke == stroke) {
    --changes;
  }
  return changes;
}

int64_t Timeline::step_after(int64_t changes) const {
  const uint64_t stroke = history_.entry(changes++).stroke;
  while (stroke != 0 && changes < history_.end() && history_.entry(changes).stroke == stroke) {
    ++changes;
  }
  return changes;
}

bool Timeline::has_inverses(int64_t from) const {
  for (int64_t index = from; index < applied_; ++index) {
    const Entry& entry = history_.entry(index);
    if (!entry.inverse || entry.generation != world_.generation()) return false;
  }
  return from < applied_;
}

Int Timeline::earliest() const {
  return history_.earliest_before(now()).value_or(now()).generation;
}

// The generation of the last change, or the earliest that can be reached since.
Int Timeline::start_of_run() const {
  const bool changed = applied_ > std::max(history_.begin(), lineage().start.changes);
  return changed ? std::max(earliest(), history_.entry(applied_ - 1).generation) : earliest();
}

bool Timeline::has_run() const {
  return applied_ == active_ && world_.generation() > start_of_run();
}

std::optional<Int> Timeline::run_to_redo() const {
  const auto end = undone_ends_.find(active_);
  if (end == undone_ends_.end() || end->second <= world_.generation()) return std::nullopt;
  return end->second;
}

void Timeline::note_start_of_run() {
  if (applied_ == active_ && !has_run()) trail_.note_run(active_);
}

// With every change made at that generation.
Moment Timeline::moment_at(const Int& generation) const {
  int64_t changes = active_;
  const int64_t first = std::max(history_.begin(), lineage().start.changes);
  while (changes > first && history_.entry(changes - 1).generation > generation) --changes;
  return {changes, generation};
}

// Where the board is, or was left, or else where the last of those changes was made.
Moment Timeline::moment_after(int64_t changes) const {
  if (changes == applied_) return now();
  if (changes == history_.begin() ||
      (changes < history_.end() &&
       std::holds_alternative<Restart>(history_.entry(changes).change))) {
    return {changes, history_.entry(changes).generation};
  }
  const Moment start = history_.lineage(changes).start;
  return start.changes == changes ? start : Moment{changes, history_.entry(changes - 1).generation};
}

std::vector<BoardTip> Timeline::tips() const {
  std::vector<BoardTip> tips;
  int64_t boards = 0;
  int64_t boards_ahead = 0;
  for (int64_t last = history_.end(); last >= history_.begin(); ++boards) {
    const int64_t first = std::max(history_.lineage(last).start.changes, history_.begin());
    const Moment moment = moment_after(std::clamp(wanted_, first, last));
    const bool current = first <= applied_ && applied_ <= last;
    if (current) boards_ahead = boards;
    if (current || history_.latest_before(moment)) {
      tips.push_back({history_.lineage(moment.changes), moment, boards, wanted_ < first});
    }
    last = first - 1;
  }
  for (BoardTip& tip : tips) tip.boards_back -= boards_ahead;
  return tips;
}

HistoryStatus Timeline::status() const {
  HistoryStatus status{.first = lineage().start.generation,
                       .earliest = earliest(),
                       .latest = std::max(latest_, world_.generation()),
                       .bytes = history_.bytes(),
                       .budget = history_.budget()};
  if (has_run()) {
    status.undo = run_name;
  } else if (active_ > history_.begin()) {
    const int64_t from = step_before(active_);
    const Moment target{from, history_.entry(from).generation};
    if (has_inverses(from) || history_.leads_to(now(), target) || history_.latest_before(target)) {
      status.undo = history_.entry(from).name;
    }
  }
  status.traces = trail_.traces();
  if (active_ < history_.end()) status.redo = history_.entry(active_).name;
  if (run_to_redo()) status.redo = run_name;
  return status;
}

// The past may hold a rule, a size or far cells that the user's engine cannot run. Undo must work
// anyway.
template <typename Step>
void Timeline::with_any_engine(Step step) {
  const uint64_t revision = world_.revision();
  try {
    step();
  } catch (const DeviceLost&) {
    throw;
  } catch (const Error&) {
    if (world_.choice().name.empty() || world_.revision() != revision) throw;
    borrow_engine("");
    step();
  }
}

std::optional<Box> Timeline::apply(const Change& change) {
  std::optional<Box> carried_to;
  const Instant start = clock_now();
  const uint64_t revision = world_.revision();
  try {
    carried_to = apply_change(world_, change);
  } catch (const DeviceLost&) {
    throw;
  } catch (const std::exception&) {
    if (world_.revision() != revision) repair();
    throw;
  }
  replay_time_ += clock_now() - start;
  return carried_to;
}

// A change failed halfway, so the cells are no moment of the history. This rebuilds the last one.
void Timeline::repair() {
  const Moment moment = now();
  const std::optional<Checkpoint> checkpoint = history_.latest_before(moment);
  if (!checkpoint) return;
  restore(*checkpoint);
  destination_ = moment;
}

// `auto` stays on an engine that skips work only for a moment which that engine has had: an earlier
// one may be a young soup.
void Timeline::restore(const Checkpoint& checkpoint) {
  if (choice().name.empty()) return_engine();
  const EngineInfo& engine = world_.engine_info();
  const bool keeps_engine = history_.lineage(checkpoint.moment.changes).board == board() &&
                            (!choice().name.empty() || engine.dense() ||
                             leaps_.held_by(engine.name, board(), checkpoint.moment.generation));
  with_any_engine(
      [&] { keeps_engine ? world_.restore(*checkpoint.start) : world_.load(*checkpoint.start); });
  applied_ = checkpoint.moment.changes;
  recall_description();
  replay_time_ = unkept_time_ = {};
}

void Timeline::describe(Description description) {
  TypedDescription& typed = *history_.lineage(applied_).typed;
  typed = {std::move(description), typed.revision + 1};
  recall_description();
}

void Timeline::recall_description() {
  if (const auto& text = history_.lineage(applied_).typed->text) world_.describe(*text);
}

void Timeline::keep(const Checkpoint& checkpoint, uint64_t serial) {
  history_.keep(checkpoint, serial, now());
  unkept_time_ = {};
}

Moment Timeline::place_for(const Change& change) const {
  return std::holds_alternative<Restart>(change) ? moment_after(wanted_) : now();
}

void Timeline::record(const Moment& place, Entry entry) {
  entry.generation = place.generation;
  if (!std::holds_alternative<Restart>(entry.change)) {
    leaps_.drop_after(history_.lineage(place.changes).board, place.generation);
  }
  history_.record(place.changes, std::move(entry));
  undone_ends_.clear();
  wanted_ = active_ = applied_ = place.changes + 1;
  trail_.recorded(history_, place.changes);
  latest_ = world_.generation();
}

void Timeline::apply_and_record(Change change, std::string_view name, uint64_t stroke) {
  const Moment place = place_for(change);
  Entry entry{.name = name, .stroke = stroke, .selection = trail_.selection()};
  const auto* edit = std::get_if<Edit>(&change);
  if (edit != nullptr) entry.inverse = inverse_of(world_, *edit);
  // The editor's selection goes ahead of these two.
  if (const auto* move = std::get_if<MoveArea>(edit)) entry.selection = move->area;
  if (const auto* turn = std::get_if<TurnArea>(edit)) entry.selection = turn->area;
  entry.carried_to = apply(change);
  if (std::holds_alternative<Restart>(change)) replay_time_ = unkept_time_ = {};
  entry.change = std::move(change);
  record(place, std::move(entry));
}

// Null unless the last change was a nudge of the same cells, and can be taken back in place.
const MoveArea* Timeline::move_continued_by(const MoveArea& nudge) const {
  if (!nudge.nudge || trail_.reselected() || applied_ != history_.end() ||
      applied_ == history_.begin() || !has_inverses(applied_ - 1)) {
    return nullptr;
  }
  const auto* last = std::get_if<MoveArea>(std::get_if<Edit>(&history_.entry(applied_ - 1).change));
  return last != nullptr && last->nudge && last->area.moved(last->by) == nudge.area ? last
                                                                                    : nullptr;
}

void Timeline::perform(Change change, std::string_view name, uint64_t stroke) {
  auto* move = std::get_if<MoveArea>(std::get_if<Edit>(&change));
  const MoveArea* so_far = move != nullptr ? move_continued_by(*move) : nullptr;
  if (so_far == nullptr) return apply_and_record(std::move(change), name, stroke);

  // The cells set out from their first place again, so those that they passed over are spared.
  move->area = so_far->area;
  move->by = so_far->by + move->by;
  apply(Edit(*history_.entry(applied_ - 1).inverse));
  --applied_;
  try {
    apply_and_record(std::move(change), name, stroke);
  } catch (const DeviceLost&) {
    throw;
  } catch (const std::exception&) {
    apply_due_changes();  // A nudge that is refused leaves the earlier ones standing.
    throw;
  }
}

void Timeline::set_out(const Moment& destination, int64_t active) {
  latest_ = std::max(latest_, world_.generation());
  const std::optional<Checkpoint> checkpoint = history_.latest_before(destination);
  const bool on_the_way = history_.leads_to(now(), destination) &&
                          history_.lineage(destination.changes).start.changes <= applied_;
  if (checkpoint && (!on_the_way || checkpoint->moment > now())) {
    restore(*checkpoint);
  } else if (!on_the_way) {
    throw Error("the history does not reach that far back");
  }
  trail_.pass(history_, active_, active);
  if (std::exchange(active_, active) != active) latest_ = destination.generation;
  wanted_ = std::max(wanted_, active);
  destination_ = destination;
  apply_due_changes();
}

void Timeline::undo() {
  if (has_run()) {
    const Int end = world_.generation();
    set_out({active_, start_of_run()}, active_);
    undone_ends_[active_] = end;
    return trail_.return_to_run(active_);
  }
  if (active_ == history_.begin()) return;
  const int64_t from = step_before(active_);
  if (has_inverses(from)) {
    for (; applied_ > from; --applied_) {
      with_any_engine([&] { apply(Edit(*history_.entry(applied_ - 1).inverse)); });
    }
  }
  set_out({from, history_.entry(from).generation}, from);
  wanted_ = from;
}

void Timeline::redo() {
  if (const std::optional<Int> end = run_to_redo()) {
    set_out({active_, *end}, active_);
    undone_ends_.erase(active_);
    return;
  }
  if (active_ == history_.end()) return;
  const int64_t to = step_after(active_);
  const Moment start = history_.lineage(to).start;
  set_out(start.changes == to ? start : Moment{to, history_.entry(to - 1).generation}, to);
}

void Timeline::reset() {
  const Moment start = moment_at(earliest());
  set_out(start, start.changes);
  latest_ = start.generation;
  trail_.return_to_run(active_);
}

void Timeline::go_to(const Int& generation) {
  set_out(moment_at(std::max(generation, earliest())), active_);
}

void Timeline::end_journey() {
  destination_.reset();
  return_engine();
}

void Timeline::apply_due_changes() {
  const int64_t last = destination_ ? destination_->changes : active_;
  for (; applied_ < last && history_.entry(applied_).generation == world_.generation();
       ++applied_) {
    with_any_engine([&] { apply(history_.entry(applied_).change); });
  }
  if (!destination_ || destination_ == now()) end_journey();
}

Progress Timeline::advance(Int at_most, Seconds budget, const std::stop_token& stop) {
  const bool travelling = destination_.has_value();
  apply_due_changes();
  if (travelling && !destination_) return {};
  if (travelling) suit_engine_to_replay();

  const Int generation = world_.generation();
  if (lent_for_) at_most = std::min<Int>(at_most, lent_for_->to - generation);
  if (destination_) at_most = std::min<Int>(at_most, destination_->generation - generation);
  if (applied_ < (destination_ ? destination_->changes : active_)) {
    at_most = std::min<Int>(at_most, history_.entry(applied_).generation - generation);
  }
  const Instant start = clock_now();
  const auto count_in = [&] {
    const Seconds took = clock_now() - start;
    replay_time_ += took;
    if (const EngineInfo& engine = world_.engine_info(); !engine.dense()) {
      leaps_.add({board(), engine.name, generation, world_.generation(), took});
    }
  };
  Progress done;
  try {
    done = world_.advance_slice(at_most, budget, stop);
  } catch (...) {
    count_in();
    throw;
  }
  count_in();
  if (travelling && !world_.engine_info().leaps) pace_ = done;
  apply_due_changes();
  return done;
}

}  // namespace warplife
