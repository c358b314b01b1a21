// Which engine the timeline's board is on: the user's choice, or one borrowed for a replay.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/error.hpp"
#include "core/history/timeline.hpp"

namespace warplife {
namespace {

// A change of engine and back is not worth a smaller gain.
constexpr Seconds worth_borrowing{2};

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

}  // namespace warplife
