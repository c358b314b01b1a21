#include "core/simulation/live_timings.hpp"

#include <algorithm>
#include <utility>

namespace warplife {
namespace {

using measure::Measurement;

constexpr Seconds refresh_interval{0.2};
constexpr double refresh_share = 0.05;
// A new board's first timings have the most to contend with, so those are soon taken again.
constexpr Seconds first_review{1.5};
constexpr Seconds review_interval{5};
constexpr double review_share = 0.02;
constexpr size_t plot_length = 200;

// A paused board that has not changed for this long is not between two strokes or steps.
constexpr Seconds at_rest{0.5};

// Its sprint is short, and its figure falls while a soup settles, which may take only a second.
bool follows_the_cells(const EngineInfo& info) { return !info.dense() && !info.leaps; }

bool can_be_timed(const EngineStatus& row, const Conditions& now) {
  return !row.obstacle && (!row.info->dense() || now.board.size.cells() > 0);
}

Instant due_in(const std::map<std::string, Instant>& schedule, const std::string& engine) {
  const auto entry = schedule.find(engine);
  return entry != schedule.end() ? entry->second : Instant{};
}

}  // namespace

LiveTimings::LiveTimings(const SimulationSetup& setup, const EngineList& engines, Poke poke)
    : setup_(setup), engines_(engines), poke_(std::move(poke)) {}

// The current engine first, then one that follows the cells, then in the table's order, which
// starts with the baseline. Beside a dense board, a dense engine with no memory for it is timed on
// a crop, and one that cannot run at all answers at once.
const EngineInfo* LiveTimings::untimed(const World& world, const Conditions& now) const {
  if (figures_.find(world.engine_info(), now) == nullptr) return &world.engine_info();
  const EngineInfo* first = nullptr;
  for (const EngineStatus& row : engines_.rows()) {
    const EngineInfo& info = *row.info;
    if (!now.dense && !can_be_timed(row, now)) continue;
    if (figures_.find(info, now) != nullptr) continue;
    if (follows_the_cells(info)) return &info;
    if (first == nullptr) first = &info;
  }
  return first;
}

// A first figure is wanted soon.
Care LiveTimings::care_for(const EngineInfo& info, const Conditions& now) const {
  const bool thorough = cpu_is_free_ && dense_on_cpu(info) && figures_.find(info, now) != nullptr;
  return thorough ? Care::thorough : Care::glance;
}

bool LiveTimings::check_due(const EngineStatus& row, const Conditions& now) const {
  return cpu_is_free_ && can_be_timed(row, now) && figures_.in_doubt(*row.info, now);
}

Instant LiveTimings::refresh_due(const EngineStatus& row, const Conditions& now, Pace pace) const {
  const EngineInfo& info = *row.info;
  const Measurement* known = figures_.find(info, now);
  if (known == nullptr || known->mismatch || !can_be_timed(row, now)) return never;
  if (check_due(row, now)) return {};
  const Instant affordable = due_in(next_refresh_, info.name);
  if (info.name == now.engine) {
    return info.dense() && known->timing && pace == Pace::limited ? affordable : never;
  }
  if (dense_on_cpu(info)) {
    return known->timing && pace == Pace::limited ? due_in(next_review_, info.name) : never;
  }
  const bool misleads = figures_.of_other_cells(info, now);
  if (pace == Pace::paused) {
    if (misleads) return {};
    return figures_.of_another_moment(info, now) ? revised_at_ + at_rest : never;
  }
  // At unlimited speed, the board has no time to spare for a second look at leaps.
  if (pace == Pace::unlimited && info.leaps && known->timing) return never;
  return misleads ? affordable : never;
}

LiveTimings::Turn LiveTimings::next_turn(const World& world, const Conditions& now,
                                         Pace pace) const {
  const EngineInfo* first_time = untimed(world, now);
  Turn next;
  if (first_time != nullptr) next = {first_time, pace == Pace::paused ? Instant{} : next_probe_};
  for (const EngineStatus& row : engines_.rows()) {
    const Instant due = refresh_due(row, now, pace);
    // A soup may have settled by the time that every engine has had its first turn.
    const bool urgent = follows_the_cells(*row.info) && pace != Pace::paused && due <= clock_now();
    if (urgent || (first_time == nullptr && due < next.due)) next = {row.info.get(), due};
    if (urgent) break;
  }
  return next;
}

void LiveTimings::prepare(const EngineInfo& info, const Conditions& now) {
  measure::Settings settings = measure::live_settings();
  const Care care = care_for(info, now);
  if (care == Care::thorough) {
    settings.batch = setup_.lab.batch;
    settings.batches = setup_.lab.batches;
    settings.patience = setup_.lab.patience;
  }
  settings.options = now.options;
  settings.mark_phase = setup_.mark_phase;
  probe_ = {std::make_shared<measure::Scratch>(info, now.board, settings),
            info.name,
            info.processor.is_gpu,
            now,
            care,
            clock_now()};
  preparing_.emplace(poke_, [scratch = probe_->scratch](const std::stop_token& stop) {
    return scratch->prepare(stop);
  });
}

// A dense engine is as fast on its soup, if the board is not at hand to copy, or has been before.
void LiveTimings::sample(const World& world, const Conditions& now) {
  sampling_since_ = clock_now();
  probe_->conditions.generation = now.generation;
  probe_->conditions.population = now.population;
  probe_->conditions.revision = now.revision;
  const EngineInfo& info = find_engine(engines_.table(), probe_->engine);
  const bool review = dense_on_cpu(info) && figures_.find(info, now) != nullptr;
  if (!info.dense() || (now.dense && !review)) probe_->scratch->load(world);
  sampling_.emplace(poke_, [scratch = probe_->scratch](const std::stop_token& stop) {
    return scratch->sample(stop);
  });
}

// True if a figure came in.
bool LiveTimings::collect(const World& world, const Conditions& now, bool on_trial) {
  const bool outdated = probe_ && (on_trial || !probe_->conditions.like(now) ||
                                   (probe_->care == Care::thorough && !cpu_is_free_));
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
  next_refresh_[probe_->engine] =
      end + std::max(refresh_interval, (end - sampling_since_) / refresh_share);
  const EngineInfo& info = find_engine(engines_.table(), probe_->engine);
  next_review_[info.name] =
      end + (figures_.find(info, now) == nullptr
                 ? first_review
                 : std::max(review_interval, (end - probe_->began) / review_share));
  const std::optional<Measurement> measurement = finish(sampling_);
  if (!measurement) return false;
  figures_.weigh(info, *measurement, probe_->conditions, probe_->care);
  plot(*measurement);
  return true;
}

void LiveTimings::start_next(const World& world, const Conditions& now, Pace pace) {
  const auto [engine, due] = next_turn(world, now, pace);
  // Only a dense engine has a board worth keeping.
  const bool reusable = probe_ && engine != nullptr && engine->dense() &&
                        probe_->engine == engine->name && figures_.find(*engine, now) != nullptr &&
                        probe_->conditions.like(now) && probe_->scratch->prepared() &&
                        probe_->care == care_for(*engine, now);
  if (!reusable) probe_.reset();
  if (!limits_measured_ && untimed(world, now) == nullptr) {
    measuring_limits_.emplace(poke_,
                              [this](const std::stop_token&) { return setup_.measure_limits(); });
  } else if (clock_now() < due) {
    next_due_ = due;
  } else if (probe_) {
    probe_->began = clock_now();
    sample(world, now);
  } else {
    prepare(*engine, now);
  }
}

bool LiveTimings::tend(const World& world, const Extent& extent, Pace pace) {
  next_due_ = never;
  if (!setup_.live_timings) return false;
  extent_ = extent;
  cpu_is_free_ = pace == Pace::paused || world.engine_info().processor.is_gpu;
  if (plotted_engine_ != world.engine_info().name) {
    plotted_engine_ = world.engine_info().name;
    recent_ms_.clear();
    slices_.reset();
  }
  if (slices_ && slices_->pace != pace) slices_.reset();
  const Conditions now(world, extent);
  if (std::exchange(revision_, now.revision) != now.revision) revised_at_ = clock_now();
  // A trial and a timing would spoil each other. A trial only goes on while the board does.
  const bool on_trial = pace != Pace::paused && world.engine_on_trial();
  const bool news = collect(world, now, on_trial);
  const bool idle = !preparing_ && !sampling_ && !measuring_limits_;
  // Someone is waiting for a journey to end.
  if (idle && !on_trial && pace != Pace::travelling) start_next(world, now, pace);
  return news;
}

bool LiveTimings::needs_quiet(const World& world) const {
  const bool on_gpu = world.engine_info().processor.is_gpu;
  return (sampling_ && probe_->on_gpu == on_gpu) || (measuring_limits_ && on_gpu);
}

void LiveTimings::count_slice(const World& world, const Progress& slice, Pace pace) {
  const EngineInfo& info = world.engine_info();
  // The slice that ends a trial is the trial's too.
  const bool on_trial = world.engine_on_trial().has_value();
  const bool of_a_trial = std::exchange(was_on_trial_, on_trial) || on_trial;
  if (!setup_.live_timings || (info.dense() && (!slice.full || pace != Pace::unlimited))) return;

  // An engine is timed only once it is verified, and not while another shares its processor.
  const Conditions now(world, extent_);
  const Measurement* known = figures_.find(info, now);
  const bool verified = known != nullptr && !known->mismatch && (known->timing || !info.dense());
  if (verified) figures_.follow(info.name, now.revision);
  if (!verified || (preparing_ && probe_->on_gpu == info.processor.is_gpu)) return slices_.reset();
  if (of_a_trial || plotted_engine_ != info.name) return;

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
    measurement.queued = known->queued;
    measurement.own_limits = known->own_limits;
  } else {
    // A leap may take many slices, so only their sum means anything.
    measurement.timing = measure::timing_of({measure::time_a_generation(slices.total)},
                                            slices.total.generations / slices.times.size());
    measurement.method = measure::Method::own_steps;
    measurement.generation = now.generation - slices.total.generations;
  }
  record(measurement, now);
}

void LiveTimings::record(const Measurement& measurement, const Conditions& conditions) {
  figures_.record(measurement, conditions);
  plot(measurement);
}

void LiveTimings::plot(const Measurement& measurement) {
  if (measurement.engine != plotted_engine_ || !measurement.timing) return;
  if (recent_ms_.size() == plot_length) recent_ms_.erase(recent_ms_.begin());
  recent_ms_.push_back(measurement.timing->milliseconds());
}

void LiveTimings::adopt(const measure::Report& race, const World& world) {
  if (!setup_.live_timings) return;
  const Conditions now(world, world.extent());
  for (const Measurement& result : race.results) {
    const bool listed = std::ranges::count(engines_.table(), result.engine, &EngineInfo::name) > 0;
    // The engine that runs the board is shown warm, unless it is dense.
    if (!listed || !result.timing || (!result.dense() && result.engine == now.engine)) continue;
    record(result, now);
    figures_.trust(result.engine);
    next_review_[result.engine] = clock_now() + review_interval;
  }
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
  const bool checks_due = std::ranges::any_of(
      engines_.rows(), [&](const EngineStatus& row) { return check_due(row, now); });
  status.timings_pending =
      setup_.live_timings && (!limits_measured_ || checks_due || untimed(world, now) != nullptr);
}

}  // namespace warplife
