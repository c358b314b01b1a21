#include "core/simulation/contests.hpp"

#include <algorithm>
#include <iterator>

#include "core/base/error.hpp"
#include "core/measure/board.hpp"

namespace warplife {

using measure::Report;

EngineTable Contests::entrants(EngineTable table, const World& world) const {
  const auto has_gpu = [](const EngineInfo& info) {
    return info.processor.is_gpu && !info.processor.unavailable();
  };
  if (!setup_.cpu_rivals || std::ranges::any_of(table, has_gpu)) return table;
  const Size board = measure::compared_board(world, world.extent().bounds).size;
  if (board.cells() == 0) return table;
  std::ranges::move(setup_.cpu_rivals(board, world.choice().options), std::back_inserter(table));
  return table;
}

void Contests::cancel() {
  if (!begun_) contest_.reset();
}

void Contests::hold(const EngineTable& table, const World& world, const std::stop_token& stop,
                    const std::function<void()>& between_turns) {
  begun_ = true;
  std::shared_ptr<const Report>& shown = racing() ? race_ : sweep_;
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
    end_with(racing() ? measure::race(entrants(table, world), world, settings, observe, stop)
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
  const Report& report = !begun_ ? Report() : racing() ? *race_ : *sweep_;
  status.busy = Busy{*contest_, "Timing " + report.doing, report.progress};
}

}  // namespace warplife
