#include "core/simulation/live_timings.hpp"

#include <algorithm>

namespace warplife {
namespace {

using measure::Measurement;

constexpr Seconds refresh_interval{0.2};
constexpr double refresh_share = 0.05;
constexpr size_t plot_length = 200;

}  // namespace

LiveTimings::LiveTimings(const SimulationSetup& setup, const EngineList& engines, Poke poke)
    : setup_(setup), engines_(engines), poke_(std::move(poke)) {}

// The current engine first, then in the list's order, which starts with the baseline. Beside a
// dense board, one with no memory for it is timed on a crop, and one that cannot run at all answers
// at once.
const EngineInfo* LiveTimings::untimed(const World& world, const Conditions& now) const {
  if (figures_.find(world.engine_info(), now) == nullptr) return &world.engine_info();
  for (const EngineStatus& row : engines_.rows()) {
    if (!now.dense && (row.obstacle || now.board.size.cells() == 0)) continue;
    if (figures_.find(*row.info, now) == nullptr) return row.info.get();
  }
  return nullptr;
}

// At unlimited speed, the board has no time to spare.
const EngineInfo* LiveTimings::worth_refreshing(const World& world, const Conditions& now,
                                                Pace pace) const {
  if (!now.dense || pace == Pace::unlimited) return nullptr;
  for (const EngineStatus& row : engines_.rows()) {
    if (!row.obstacle && figures_.of_other_cells(*row.info, now)) return row.info.get();
  }
  const EngineInfo& current = world.engine_info();
  return pace == Pace::limited && figures_.find(current, now)->timing ? &current : nullptr;
}

void LiveTimings::prepare(const EngineInfo& info, const Conditions& now) {
  measure::Settings settings = measure::live_settings();
  settings.options = now.options;
  settings.mark_phase = setup_.mark_phase;
  probe_ = {std::make_shared<measure::Scratch>(info, now.board, settings), info.name,
            info.processor.is_gpu, now};
  preparing_.emplace(poke_, [scratch = probe_->scratch](const std::stop_token& stop) {
    return scratch->prepare(stop);
  });
}

// A dense engine is as fast on its soup, if the board is not at hand to copy.
void LiveTimings::sample(const World& world, const Conditions& now) {
  sampling_since_ = clock_now();
  probe_->conditions.generation = now.generation;
  probe_->conditions.population = now.population;
  if (now.dense) probe_->scratch->load(world);
  sampling_.emplace(poke_, [scratch = probe_->scratch](const std::stop_token& stop) {
    return scratch->sample(stop);
  });
}

// True if a figure came in.
bool LiveTimings::collect(const World& world, const Conditions& now) {
  const bool outdated = probe_ && !probe_->conditions.like(now);
  if (outdated && preparing_) preparing_->stop();
  if (outdated && sampling_) sampling_->stop();
  if (preparing_ && preparing_->done() && finish(preparing_) && !outdated) {
    if (!now.dense && probe_->engine == world.engine_info().name) {
      record(probe_->scratch->findings(), now);  // Its slices will give the timing.
      return true;
    }
    sample(world, now);
  }
  if (measuring_limits_ && measuring_limits_->done()) {
    limits_measured_ = true;
    limits_ = finish(measuring_limits_);
    return true;
  }
  if (!sampling_ || !sampling_->done()) return false;

  // The board gets at least as long to run as it was held up for.
  const Instant end = clock_now();
  if (needs_quiet(world)) next_probe_ = end + (end - sampling_since_);
  next_refresh_ = end + std::max(refresh_interval, (end - sampling_since_) / refresh_share);
  const std::optional<Measurement> measurement = finish(sampling_);
  if (!measurement) return false;
  record(*measurement, probe_->conditions);
  return true;
}

void LiveTimings::start_next(const World& world, const Conditions& now, Pace pace) {
  const EngineInfo* first_time = untimed(world, now);
  const EngineInfo* again = first_time == nullptr ? worth_refreshing(world, now, pace) : nullptr;
  if (probe_ && !(again != nullptr && probe_->engine == again->name &&
                  probe_->conditions.like(now) && probe_->scratch->prepared())) {
    probe_.reset();
  }
  if (first_time == nullptr && !limits_measured_) {
    measuring_limits_.emplace(poke_,
                              [this](const std::stop_token&) { return setup_.measure_limits(); });
    return;
  }
  if (first_time == nullptr && again == nullptr) return;

  const Instant due = again != nullptr ? next_refresh_ : next_probe_;
  if (pace != Pace::paused && clock_now() < due) {
    next_due_ = due;
  } else if (probe_) {
    sample(world, now);
  } else {
    prepare(again != nullptr ? *again : *first_time, now);
  }
}

bool LiveTimings::tend(const World& world, const Extent& extent, Pace pace) {
  next_due_ = never;
  if (!setup_.live_timings) return false;
  extent_ = extent;
  if (plotted_engine_ != world.engine_info().name) {
    plotted_engine_ = world.engine_info().name;
    recent_ms_.clear();
    slices_.reset();
  }
  if (slices_ && slices_->pace != pace) slices_.reset();
  const Conditions now(world, extent);
  const bool news = collect(world, now);
  const bool idle = !preparing_ && !sampling_ && !measuring_limits_;
  // Someone is waiting for a journey to end.
  if (idle && pace != Pace::travelling) start_next(world, now, pace);
  return news;
}

bool LiveTimings::needs_quiet(const World& world) const {
  const bool on_gpu = world.engine_info().processor.is_gpu;
  return (sampling_ && probe_->on_gpu == on_gpu) || (measuring_limits_ && on_gpu);
}

void LiveTimings::count_slice(const World& world, const Progress& slice, Pace pace) {
  const EngineInfo& info = world.engine_info();
  if (!setup_.live_timings || (info.dense() && (!slice.full || pace != Pace::unlimited))) return;

  // An engine is timed only once it is verified, and not while another shares its processor.
  const Conditions now(world, extent_);
  const Measurement* known = figures_.find(info, now);
  const bool verified = known != nullptr && !known->mismatch && (known->timing || !info.dense());
  if (verified) figures_.follow(info.name, now.revision);
  if (!verified || (preparing_ && probe_->on_gpu == info.processor.is_gpu)) return slices_.reset();

  if (!slices_) slices_ = Slices{.since = clock_now(), .pace = pace};
  slices_->total += slice;
  if (slice.generations == 0) return;
  slices_->times.push_back(measure::time_a_generation(slice));
  const bool arrived = pace == Pace::paused;
  if (known->timing && !arrived && clock_now() - slices_->since < refresh_interval) return;

  const Slices slices = *slices_;
  // A journey is timed as a whole, as it ends in short steps.
  if (pace != Pace::travelling) slices_.reset();
  Measurement measurement = measure::unmeasured(info, now.board);
  if (info.dense()) {
    measurement.timing = measure::timing_of(slices.times, slice.generations);
    measurement.workload = world.engine()->workload();
  } else {
    // A leap may take many slices, so only their sum means anything.
    measurement.timing = measure::timing_of({measure::time_a_generation(slices.total)},
                                            slices.total.generations / slices.times.size());
    measurement.method = measure::Method::own_steps;
  }
  record(measurement, now);
}

void LiveTimings::record(const Measurement& measurement, const Conditions& conditions) {
  figures_.record(measurement, conditions);
  if (measurement.engine != plotted_engine_ || !measurement.timing) return;
  if (recent_ms_.size() == plot_length) recent_ms_.erase(recent_ms_.begin());
  recent_ms_.push_back(measurement.timing->milliseconds());
}

void LiveTimings::forget(const std::string& engine) {
  if (probe_ && probe_->engine == engine) release();
  figures_.forget(engine);
}

void LiveTimings::release() {
  preparing_.reset();
  sampling_.reset();
  measuring_limits_.reset();
  probe_.reset();
  slices_.reset();
}

void LiveTimings::report(const World& world, Status& status) const {
  const Conditions now(world, status.extent);
  for (EngineStatus& row : status.engines) figures_.report(now, row);
  if (plotted_engine_ == world.engine_info().name) status.recent_ms = recent_ms_;
  status.limits = limits_;
  status.timings_pending =
      setup_.live_timings && (!limits_measured_ || untimed(world, now) != nullptr);
}

}  // namespace warplife
