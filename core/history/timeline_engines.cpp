// Which engine the timeline's board is on: the user's choice, one borrowed for a replay, or the
// CPU's once the GPU is lost.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/digits.hpp"
#include "core/base/error.hpp"
#include "core/history/timeline.hpp"

namespace warplife {
namespace {

// A change of engine and back is not worth a smaller gain.
constexpr Seconds worth_borrowing{2};

// Cell updates that a CPU replays in a second or a few.
constexpr double quick_replay = 1e11;

// If this was enough to leap or skip far, the board was quiet, and the CPU can leap too.
constexpr Seconds quick_leap{0.25};

constexpr Size last_resort_board{512, 512};

}  // namespace

void Timeline::forget_loan() {
  lent_.reset();
  lent_for_.reset();
  pace_ = {};
}

void Timeline::switch_engine(EngineChoice choice) {
  world_.switch_engine(std::move(choice));
  forget_loan();
}

void Timeline::pin(bool pinned) {
  world_.pin(pinned);
  forget_loan();
}

void Timeline::borrow_engine(std::string name) {
  const EngineChoice wanted = choice();
  world_.switch_engine({std::move(name), wanted.options});
  lent_ = wanted;
}

// Null if none can run this board.
const EngineInfo* Timeline::engine_that_leaps() const {
  const auto found = std::ranges::find_if(
      table_, [&](const EngineInfo& info) { return info.leaps && !obstacle(info, world_.spec()); });
  return found != table_.end() ? &*found : nullptr;
}

void Timeline::borrow_engine_for(const Leap& leap) {
  const EngineInfo* engine = &find_engine(table_, leap.engine);
  if (engine->processor.unavailable() && engine_that_leaps() != nullptr) {
    engine = engine_that_leaps();
  }
  try {
    if (engine != &world_.engine_info()) borrow_engine(engine->name);
    lent_for_ = leap;
  } catch (const DeviceLost&) {
    throw;
  } catch (const Error& error) {
    leaps_.drop(leap);
    say_(Severity::warning,
         fmt::format("{}. The replay stays on {}.", error.what(), world_.engine_info().name));
  }
}

// Only generations that were leapt are leapt again: on a large soup a dense engine is far quicker.
void Timeline::suit_engine_to_replay() {
  const Progress pace = std::exchange(pace_, {});
  if (lent_for_ && lent_for_->leads_on_from(board(), world_.generation())) return;
  const std::optional<Leap> leap = leaps_.at(board(), world_.generation());
  // From one leap to the next, the user's engine might be unable to hold the board.
  if (std::exchange(lent_for_, std::nullopt)) {
    return leap ? borrow_engine_for(*leap) : return_engine();
  }
  if (!leap || leap->engine == world_.engine_info().name || pace.generations == 0) return;
  const Int left = std::min(leap->to, destination_->generation) - world_.generation();
  if (pace.elapsed * ratio(left, pace.generations) >= leap->took + worth_borrowing) {
    borrow_engine_for(*leap);
  }
}

void Timeline::return_engine() {
  const std::optional<EngineChoice> wanted = lent_;
  forget_loan();
  if (!wanted) return;
  if (wanted->name.empty()) return world_.pin(false);
  try {
    world_.switch_engine(*wanted);
  } catch (const DeviceLost&) {
    throw;
  } catch (const Error& error) {
    say_(Severity::warning,
         fmt::format("{}. {} takes over.", error.what(), world_.engine_info().name));
  }
}

// From here, on the CPU. `took` is how long the way there took the first time.
bool Timeline::quick_to_replay(const Moment& fault, Seconds took) const {
  const Int updates = (fault.generation - world_.generation()) * world_.area().cells();
  return updates <= quick_replay ||
         (took <= quick_leap && engine_that_leaps() != nullptr &&
          leaps_.any_between(board(), world_.generation(), fault.generation));
}

void Timeline::recover(std::string_view cause) {
  const Moment fault = now();
  const EngineChoice any{.options = world_.choice().options};
  destination_.reset();
  forget_loan();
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
  recall_description();
  const Seconds took = std::exchange(replay_time_, {}) + std::exchange(unkept_time_, {});
  destination_ = quick_to_replay(fault, took) ? fault : moment_at(world_.generation());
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
