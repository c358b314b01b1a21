#include "core/history/timeline.hpp"

#include <fmt/format.h>

#include "core/base/clock.hpp"
#include "core/base/digits.hpp"
#include "core/base/error.hpp"
#include "core/base/overloaded.hpp"

namespace warplife {
namespace {

// Cell updates that a CPU replays in a second or a few.
constexpr double quick_replay = 1e11;

constexpr Size last_resort_board{512, 512};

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
  if (active_ > history_.begin()) {
    const int64_t from = step_before(active_);
    const Moment target{from, history_.entry(from).generation};
    if (has_inverses(from) || history_.leads_to(now(), target) || history_.latest_before(target)) {
      status.undo = history_.entry(from).name;
    }
  }
  if (active_ < history_.end()) status.redo = history_.entry(active_).name;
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
    const EngineChoice wanted = world_.choice();
    world_.switch_engine({.options = wanted.options});
    lent_ = wanted;
    step();
  }
}

void Timeline::return_engine() {
  if (!lent_) return;
  try {
    world_.switch_engine(*std::exchange(lent_, std::nullopt));
  } catch (const DeviceLost&) {
    throw;
  } catch (const Error& error) {
    say_(Severity::warning,
         fmt::format("{}. {} takes over.", error.what(), world_.engine_info().name));
  }
}

void Timeline::apply(const Change& change) {
  const Instant start = clock_now();
  const uint64_t revision = world_.revision();
  try {
    std::visit(Overloaded{[&](const Edit& edit) { apply_edit(world_, edit); },
                          [&](const BoardSpec& spec) { world_.reshape(spec); },
                          [&](const Restart& restart) { world_.load(*restart.start); }},
               change);
  } catch (const DeviceLost&) {
    throw;
  } catch (const std::exception&) {
    if (world_.revision() != revision) repair();
    throw;
  }
  replay_time_ += clock_now() - start;
}

// A change failed halfway, so the cells are no moment of the history. This rebuilds the last one.
void Timeline::repair() {
  const Moment moment = now();
  const std::optional<Checkpoint> checkpoint = history_.latest_before(moment);
  if (!checkpoint) return;
  restore(*checkpoint);
  destination_ = moment;
}

void Timeline::restore(const Checkpoint& checkpoint) {
  const bool same_board =
      history_.lineage(checkpoint.moment.changes).board == history_.lineage(applied_).board;
  with_any_engine(
      [&] { same_board ? world_.restore(*checkpoint.start) : world_.load(*checkpoint.start); });
  applied_ = checkpoint.moment.changes;
  replay_time_ = {};
}

Moment Timeline::place_for(const Change& change) const {
  return std::holds_alternative<Restart>(change) ? moment_after(wanted_) : now();
}

void Timeline::record(const Moment& place, Entry entry) {
  entry.generation = place.generation;
  history_.record(place.changes, std::move(entry));
  wanted_ = active_ = applied_ = place.changes + 1;
  latest_ = world_.generation();
}

void Timeline::perform(Change change, std::string_view name, uint64_t stroke) {
  const Moment place = place_for(change);
  Entry entry{.name = name, .stroke = stroke};
  if (const auto* edit = std::get_if<Edit>(&change)) entry.inverse = inverse_of(world_, *edit);
  apply(change);
  if (std::holds_alternative<Restart>(change)) replay_time_ = {};
  entry.change = std::move(change);
  record(place, std::move(entry));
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
  if (std::exchange(active_, active) != active) latest_ = destination.generation;
  wanted_ = std::max(wanted_, active);
  destination_ = destination;
  apply_due_changes();
}

void Timeline::undo() {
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
  if (active_ == history_.end()) return;
  const int64_t to = step_after(active_);
  const Moment start = history_.lineage(to).start;
  set_out(start.changes == to ? start : Moment{to, history_.entry(to - 1).generation}, to);
}

void Timeline::reset() {
  const Moment start = moment_at(earliest());
  set_out(start, start.changes);
  latest_ = start.generation;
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

  const Int& generation = world_.generation();
  if (destination_) at_most = std::min<Int>(at_most, destination_->generation - generation);
  if (applied_ < (destination_ ? destination_->changes : active_)) {
    at_most = std::min<Int>(at_most, history_.entry(applied_).generation - generation);
  }
  const Instant start = clock_now();
  Progress done = world_.advance_slice(at_most, budget, stop);
  replay_time_ += clock_now() - start;
  apply_due_changes();
  return done;
}

void Timeline::recover(std::string_view cause) {
  const Moment fault = now();
  const EngineChoice any{.options = world_.choice().options};
  destination_.reset();
  lent_.reset();
  latest_ = std::max(latest_, fault.generation);
  const std::optional<Checkpoint> checkpoint = history_.latest_before(fault);
  try {
    if (!checkpoint) throw Error("it was too large for a checkpoint");
    world_ = World(table_, any, *checkpoint->start);
  } catch (const std::exception& error) {
    const auto empty = std::make_shared<const Start>(SoupBoard{{last_resort_board}, no_cells});
    const Moment place = place_for(Restart{empty});
    world_ = World(table_, any, *empty);
    record(place, {.change = Restart{empty}, .name = "new board"});
    say_(Severity::error,
         fmt::format("The GPU failed ({}), and the board is lost: {}.", cause, error.what()));
    return;
  }
  applied_ = checkpoint->moment.changes;
  replay_time_ = {};
  const Int updates = (fault.generation - world_.generation()) * world_.area().cells();
  destination_ = updates <= quick_replay ? fault : moment_at(world_.generation());
  const std::string loss =
      destination_ == fault
          ? "Nothing was lost."
          : fmt::format("It had reached {}; edits made since replay on the way there.",
                        short_number(fault.generation));
  say_(Severity::error,
       fmt::format("The GPU failed ({}). {} carries on from generation {}. {}", cause,
                   world_.engine_info().name, short_number(destination_->generation), loss));
}

}  // namespace warplife
