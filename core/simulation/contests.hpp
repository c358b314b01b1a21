// The race and the sweep: the one that is asked for or under way, and the latest report of each.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include "core/simulation/simulation.hpp"

namespace warplife {

class Contests {
 public:
  explicit Contests(const SimulationSetup& setup) : setup_(setup) {}

  void request(Activity contest) { contest_ = contest; }  // Racing or sweeping.
  bool pending() const { return contest_.has_value(); }
  bool racing() const { return contest_ == Activity::racing; }
  const measure::Report& last_race() const { return *race_; }  // There must have been one.
  // One that has begun hears of it through its stop token instead.
  void cancel();

  // Holds the pending contest to its end. The engines take turns on this thread, which is lent to
  // `between_turns` before each. After an exception the results so far are kept, as cancelled.
  void hold(const EngineTable& table, const World& world, const std::stop_token& stop,
            const std::function<void()>& between_turns);

  void report(Status& status) const;

 private:
  EngineTable entrants(EngineTable table, const World& world) const;

  const SimulationSetup& setup_;
  std::optional<Activity> contest_;
  bool begun_ = false;
  std::shared_ptr<const measure::Report> race_;
  std::shared_ptr<const measure::Report> sweep_;
};

}  // namespace warplife
