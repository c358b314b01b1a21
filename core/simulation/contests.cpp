#include "core/simulation/contests.hpp"

#include "core/base/error.hpp"

namespace warplife {

using measure::Report;

void Contests::cancel() {
  if (!begun_) contest_.reset();
}

void Contests::hold(const EngineTable& table, const World& world, const std::stop_token& stop,
                    const std::function<void()>& between_turns) {
  begun_ = true;
  const bool racing = contest_ == Activity::racing;
  std::shared_ptr<const Report>& shown = racing ? race_ : sweep_;
  shown = std::make_shared<const Report>();
  const auto end_with = [&](Report report) {
    shown = std::make_shared<const Report>(std::move(report));
    contest_.reset();
    begun_ = false;
  };

  const uint64_t engine = world.engine_serial();
  const measure::Observer observe = [&](const Report& report) {
    shown = std::make_shared<const Report>(report);
    between_turns();
    if (world.engine_serial() != engine) throw Error("the measurements were cut short");
  };
  measure::Settings settings = setup_.lab;
  settings.options = world.choice().options;
  settings.mark_phase = setup_.mark_phase;
  try {
    end_with(racing ? measure::race(table, world, settings, observe, stop)
                    : measure::sweep(measure::dense_engines(table),
                                     measure::sweep_like(world.spec()), settings, observe, stop));
  } catch (...) {
    Report partial = *shown;
    partial.state = Report::State::cancelled;
    end_with(std::move(partial));
    throw;
  }
}

void Contests::report(Status& status) const {
  status.race = race_;
  status.sweep = sweep_;
  if (!contest_) return;
  const Report& report = !begun_ ? Report() : contest_ == Activity::racing ? *race_ : *sweep_;
  status.busy = Busy{*contest_, "Timing " + report.doing, report.progress};
}

}  // namespace warplife
