// The part of World that moves its board when `auto` says so.
#include <new>

#include "core/base/error.hpp"
#include "core/life/auto/scout.hpp"
#include "core/life/world.hpp"

namespace warplife {

void World::pin(bool pinned) {
  choice_.name = pinned ? engine_name_ : "";
  scout_->start_over(engine_info());
  last_move_.reset();
}

void World::set_demand(Demand demand) {
  demand_ = demand;
  if (demand.hurry == Hurry::none) scout_->call_off();
}

std::optional<std::string> World::engine_on_trial() const { return scout_->engine_on_trial(); }

void World::move_to(std::unique_ptr<Universe> universe, EngineMove move) {
  scout_->moved(engine_info(), find_engine(*table_, move.to));
  engine_name_ = move.to;
  universe_ = std::move(universe);
  last_move_ = std::move(move);
  touch_engine();
}

// The change is made to the copy, so that if no engine takes it the board stays where it is.
bool World::try_refuge(const Box& coming, const std::function<void(Universe&)>& change) {
  if (!choice_.name.empty()) return false;
  for (const EngineInfo* info : scout_->refuges(*this, *table_)) {
    try {
      std::unique_ptr<Universe> copy = copy_on(*info, *this, extent().bounds, coming);
      change(*copy);
      move_to(std::move(copy), {engine_name_, info->name, generation_, EngineMove::Why::no_room});
      return true;
    } catch (const DeviceLost&) {
      if (engine_info().processor.is_gpu) throw;
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): on to the next.
    }
  }
  scout_->start_over(engine_info());
  return false;
}

Progress World::advance_on_auto(const Int& at_most, Seconds budget, const std::stop_token& stop) {
  const bool hurried = demand_.hurry != Hurry::none;
  Progress done;
  if (std::optional<Scout::Slice> trial =
          hurried ? scout_->try_rivals(*this, *table_, demand_, at_most, budget, stop)
                  : std::nullopt) {
    // Where the running engine is being timed, this is none of its time.
    if (!demand_.watched) done.elapsed = trial->elapsed;
    if (!trial->winner) return done;
    auto& [engine, speed_up, universe, generations] = *trial->winner;
    try {
      if (!universe) universe = copy_on(find_engine(*table_, engine), *this, extent().bounds);
    } catch (const OutOfMemory&) {
      return done;
    }
    move_to(std::move(universe),
            {engine_name_, engine, generation_, EngineMove::Why::faster, speed_up});
    generation_ += generations;
    done.generations = generations;
    return done;
  }

  const bool alone = hurried && !demand_.watched;
  const auto no_change = [](Universe&) {};
  try {
    advance_here(at_most, alone ? std::min(budget, scout_->longest_slice()) : budget, stop, done);
    if (hurried) scout_->ran(done);
  } catch (const OutOfMemory&) {
    if (!try_refuge({}, no_change)) throw;
  } catch (const std::bad_alloc&) {
    if (!try_refuge({}, no_change)) throw;
  }
  return done;
}

}  // namespace warplife
