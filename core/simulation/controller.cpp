#include "core/simulation/controller.hpp"

#include <fmt/format.h>

#include <new>

#include "core/base/error.hpp"
#include "core/base/memory_budget.hpp"
#include "core/simulation/next_board.hpp"

namespace warplife {
namespace {

bool names_an_engine(const Posted& posted) {
  const auto* selection = std::get_if<command::SelectEngine>(&posted.command);
  return selection != nullptr && !selection->name.empty();
}

}  // namespace

Controller::Controller(SimulationSetup setup, Start start, Mailbox& mailbox)
    : setup_(std::move(setup)),
      mailbox_(mailbox),
      engines_(std::move(setup_.engines)),
      timeline_(engines_.table(), setup_.engine, std::make_shared<const Start>(std::move(start)),
                setup_.history_budget.value_or(MemoryBudget::history()), outbox_.voice()),
      timings_(setup_, engines_, [&mailbox] { mailbox.poke(); }),
      runner_(setup_, timeline_, timings_, mailbox),
      end_(setup_, timeline_, engines_, [&mailbox] { mailbox.poke(); }),
      document_(setup_, timeline_, outbox_,
                {.poke = [&mailbox] { mailbox.poke(); },
                 .before_new_engine = [this] { release_copies(); },
                 .after_opening = [this] { runner_.pause(); }}) {
  publish();
}

// False if the step failed, which the user is then told.
template <typename Step>
bool Controller::guarded(Step step) {
  try {
    step();
    return true;
  } catch (const DeviceLost& error) {
    device_lost(error.what());
  } catch (const std::bad_alloc&) {
    outbox_.say(Severity::error, "there is not enough memory for that");
  } catch (const std::exception& error) {
    outbox_.say(Severity::error, error.what());
  }
  return false;
}

// A new engine may need their memory, and a contest the processors.
void Controller::release_copies() {
  timings_.release();
  end_.release();
}

void Controller::device_lost(std::string_view cause) {
  release_copies();
  runner_.abandon_checkpoint();
  const World& world = timeline_.world();
  if (world.engine_info().processor.is_gpu) {
    timeline_.recover(cause);
  } else {
    outbox_.say(Severity::error, fmt::format("The GPU failed ({}). The board is on the CPU, and is "
                                             "unharmed.",
                                             cause));
  }
  engines_.survey_again();
}

bool Controller::occupied() const { return runner_.travelling() || contests_.pending(); }

// The commands so far were given to the old board, so it stays until they are done.
bool Controller::may_finish_opening() const {
  return document_.file_is_read() && waiting_.empty() && !occupied();
}

bool Controller::may_start(const Posted& posted) const {
  using namespace command;
  const Command& command = posted.command;
  if (is_any<SetViews, SetSpeed, Cancel>(command)) return true;
  if (is_any<SelectEngine>(command) && runner_.travelling()) {
    // It was chosen for the board that the commands before it leave.
    return std::ranges::all_of(waiting_, [&](const Posted& other) {
      return other.number >= posted.number ||
             is_any<Step, GoTo, Run, Pause, Select, ReadArea, SaveFile, Race, Sweep>(other.command);
    });
  }
  if (posted.number != waiting_.front().number) return false;
  if (is_any<GoTo>(command) && dragging_ && runner_.travelling()) return true;
  if (is_any<OpenFile, SaveFile>(command) && document_.saving()) return false;
  return !occupied();
}

void Controller::take_commands() {
  waiting_.splice(waiting_.end(), mailbox_.take_commands());
  if (!waiting_.empty() && waiting_.back().number > received_) {
    received_ = waiting_.back().number;
    urgent_ = true;  // Even a command that has to wait may show in the status.
  }
  for (auto next = waiting_.begin(); next != waiting_.end();) {
    if (!may_start(*next)) {
      ++next;
      continue;
    }
    Posted posted = std::move(*next);
    if (is_any<command::Cancel>(posted.command)) {
      // Steps pile up behind a slow one while a key is held down.
      waiting_.remove_if([&](const Posted& other) {
        using namespace command;
        return other.number < posted.number && is_any<Step, GoTo, Race, Sweep>(other.command);
      });
    }
    next = waiting_.erase(next);
    // Moving a large board takes a while, and nobody would see it on the engines between.
    if (names_an_engine(posted) && next != waiting_.end() && next->number == posted.number + 1 &&
        names_an_engine(*next)) {
      continue;
    }
    if (!occupied()) occupied_by_ = posted.number;
    if (is_any<command::OpenFile>(posted.command)) opened_by_ = posted.number;
    if (!document_.saving()) saved_by_ = posted.number;
    if (!is_any<command::SetViews>(posted.command)) runner_.give_way();
    guarded([&] { execute(std::move(posted.command)); });
    urgent_ = true;
    next = waiting_.begin();
  }
}

uint64_t Controller::commands_done() const {
  uint64_t first_undone = waiting_.empty() ? received_ + 1 : waiting_.front().number;
  if (occupied()) first_undone = std::min(first_undone, occupied_by_);
  if (document_.opening()) first_undone = std::min(first_undone, opened_by_);
  if (document_.saving()) first_undone = std::min(first_undone, saved_by_);
  return std::max<uint64_t>(first_undone, 1) - 1;
}

void Controller::tend() {
  const World& world = timeline_.world();
  const bool was_occupied = occupied();
  const bool was_saving = document_.saving();
  guarded([&] { news_ |= runner_.run_slice(); });
  guarded([&] { runner_.tend_checkpoints(); });
  guarded([&] { news_ |= document_.tend(views_and_counts_.extent()); });
  guarded([&] {
    if (!timings_.tend(world, views_and_counts_.extent(), runner_.pace())) return;
    if (!runner_.moving()) engines_.survey_again();
    news_ = true;
  });
  guarded([&] {
    if (!timings_.needs_quiet(world)) news_ |= end_.tend(runner_.moving(), runner_.hurried());
  });
  if ((was_occupied && !occupied()) || (was_saving && !document_.saving())) urgent_ = true;
}

// The engines take turns on this thread, so the board and the views rest while one is timed.
void Controller::hold_contest() {
  release_copies();
  const bool racing = contests_.racing();
  guarded([&] {
    contests_.hold(engines_.table(), timeline_.world(), mailbox_.listen(Interruption::by_cancel),
                   [this] {
                     take_commands();
                     publish();
                   });
    if (racing) timings_.adopt(contests_.last_race(), timeline_.world());
  });
  urgent_ = true;
}

Instant Controller::next_publication() const {
  const Instant journey = runner_.journey_shown_at();
  if (urgent_ || !outbox_.empty()) return journey;
  if (!runner_.moving()) return news_ ? Instant{} : views_and_counts_.next_count();
  if (!mailbox_.status_taken()) return never;
  return std::max(
      {journey, views_and_counts_.next_look(), news_ ? Instant{} : views_and_counts_.next_count()});
}

void Controller::publish() {
  const World& world = timeline_.world();
  const Lineage lineage = timeline_.lineage();
  if (!description_ || *description_ != world.description()) {
    description_ = std::make_shared<const Description>(world.description());
  }
  if (std::exchange(shown_, lineage).start != lineage.start) views_and_counts_.restart_graph();
  const auto look = [&] {
    const std::shared_ptr<void> phase = setup_.mark_phase("view and count");
    views_and_counts_.look(world, runner_.moving(), runner_.pace() == Pace::unlimited);
  };
  // A failure may have been a passing one, or have put a new world in place of a lost one.
  if (!guarded(look)) {
    views_and_counts_.look_again();
    guarded(look);
  }
  guarded([&] { engines_.survey(world, views_and_counts_.extent().bounds, runner_.moving()); });

  runner_.follow_board();
  Status status{.commands_done = commands_done(),
                .spec = world.spec(),
                .area = world.area(),
                .soup_size = default_soup_size(timeline_),
                .began_as_soup = size_of_first_soup(timeline_).has_value(),
                .untouched_soup = is_untouched_soup(timeline_),
                .generation = world.generation(),
                .description = description_,
                .automatic = timeline_.choice().name.empty(),
                .engine_move = world.last_move(),
                .on_trial = world.engine_on_trial(),
                .history = timeline_.status()};
  views_and_counts_.report(status);
  engines_.report(status);
  timings_.report(world, status);
  document_.report(status);
  runner_.report(views_and_counts_.extent(), status);
  end_.report(status);
  contests_.report(status);
  status.save_waits =
      occupied() && std::ranges::any_of(waiting_, is_any<command::SaveFile>, &Posted::command);
  mailbox_.publish(std::make_shared<const Status>(std::move(status)), outbox_.take());
  news_ = urgent_ = false;
}

void Controller::run() {
  while (!mailbox_.closed()) {
    // In this order, so that no command posted during the reading is missed.
    const bool file_was_read = document_.file_is_read();
    take_commands();
    if (file_was_read && may_finish_opening()) {
      guarded([&] { document_.finish_opening(); });
      urgent_ = true;
    }
    if (contests_.pending()) hold_contest();
    // Before the slice too, which may take seconds.
    if (clock_now() >= next_publication()) publish();
    tend();
    if (clock_now() >= next_publication()) publish();
    const bool commands_ready = !waiting_.empty() && may_start(waiting_.front());
    if (commands_ready || may_finish_opening()) continue;
    const Instant end_due = timings_.needs_quiet(timeline_.world()) ? never : end_.next_due();
    mailbox_.wait_until(std::min({runner_.next_due(), timings_.next_due(), end_due,
                                  document_.next_due(), next_publication()}));
  }
}

}  // namespace warplife
