#include "core/simulation/live_timings.hpp"

#include <algorithm>

#include "core/measure/wording.hpp"

namespace warplife {
namespace {

using measure::Measurement;

constexpr Seconds refresh_interval{0.2};
constexpr double refresh_share = 0.05;
constexpr size_t plot_length = 200;

// An open board changes size all the time. It counts as the same until it changes by this much.
constexpr double open_board_tolerance = 1.5;

bool similar(const BoardSpec& timed, const World& world) {
  const BoardSpec& board = world.engine().spec();
  if (world.spec().edges != Edges::open) return timed == board;
  const double ratio = static_cast<double>(timed.size.cells()) / board.size.cells();
  return timed.edges == board.edges && timed.rule == board.rule &&
         std::max(ratio, 1 / ratio) < open_board_tolerance;
}

// Without the options that an engine ignores, so that changing those leaves its figure good.
EngineOptions options_for(const EngineInfo& info, EngineOptions options) {
  if (info.processor.is_gpu) options.threads = 0;
  if (info.block_shapes.empty()) options.block.reset();
  return options;
}

}  // namespace

LiveTimings::LiveTimings(const SimulationSetup& setup, const Roster& roster, Poke poke)
    : setup_(setup), roster_(roster), poke_(std::move(poke)) {}

bool LiveTimings::serves(const Probe& probe, const World& world) const {
  return similar(probe.scratch->spec(), world) && probe.options == world.choice().options;
}

bool LiveTimings::timed(const EngineInfo& info, const World& world) const {
  const auto figure = figures_.find(info.name);
  return figure != figures_.end() && similar(figure->second.measurement->spec, world) &&
         figure->second.options == options_for(info, world.choice().options);
}

// The current engine first, then in the list's order, which starts with the baseline. One with no
// memory for the board is timed on a crop, and one that cannot run at all answers at once.
const EngineInfo* LiveTimings::untimed(const World& world) const {
  if (!timed(world.engine_info(), world)) return &world.engine_info();
  for (const EngineStatus& row : roster_.rows()) {
    if (!timed(*row.info, world)) return row.info.get();
  }
  return nullptr;
}

void LiveTimings::prepare(const EngineInfo& info, const World& world) {
  measure::Settings settings = measure::live_settings();
  settings.options = world.choice().options;
  settings.mark_phase = setup_.mark_phase;
  probe_ = {std::make_shared<measure::Scratch>(info, world.engine().spec(), settings), info.name,
            info.processor.is_gpu, settings.options};
  preparing_.emplace(poke_, [scratch = probe_->scratch](const std::stop_token& stop) {
    return scratch->prepare(stop);
  });
}

void LiveTimings::sample(const World& world) {
  sampling_since_ = clock_now();
  if (probe_->scratch->spec() == world.engine().spec()) probe_->scratch->load(world.engine());
  sampling_.emplace(poke_, [scratch = probe_->scratch](const std::stop_token& stop) {
    return scratch->sample(stop);
  });
}

// True if a figure came in.
bool LiveTimings::collect(const World& world) {
  if (probe_ && !serves(*probe_, world)) {
    if (preparing_) preparing_->stop();
    if (sampling_) sampling_->stop();
  }
  if (preparing_ && preparing_->done() && finish(preparing_)) sample(world);
  if (measuring_limits_ && measuring_limits_->done()) {
    limits_measured_ = true;
    limits_ = finish(measuring_limits_);
    return true;
  }
  if (!sampling_ || !sampling_->done()) return false;

  // The board gets at least as long to run as it was held up for.
  const Instant now = clock_now();
  if (needs_quiet(world)) next_probe_ = now + (now - sampling_since_);
  next_refresh_ = now + std::max(refresh_interval, (now - sampling_since_) / refresh_share);
  const std::optional<Measurement> measurement = finish(sampling_);
  if (!measurement) return false;
  record(*measurement, probe_->options);
  return true;
}

void LiveTimings::start_next(const World& world, Pace pace) {
  const EngineInfo* info = untimed(world);
  const std::string& current = world.engine_info().name;
  const bool refreshes = info == nullptr && pace == Pace::limited &&
                         figures_.at(current).measurement->timing.has_value();
  if (probe_ && !(refreshes && probe_->engine == current && serves(*probe_, world) &&
                  probe_->scratch->prepared())) {
    probe_.reset();
  }
  if (info == nullptr && !limits_measured_) {
    measuring_limits_.emplace(poke_,
                              [this](const std::stop_token&) { return setup_.measure_limits(); });
    return;
  }
  if (info == nullptr && !refreshes) return;

  const Instant due = refreshes ? next_refresh_ : next_probe_;
  if (pace != Pace::paused && clock_now() < due) {
    next_due_ = due;
  } else if (probe_) {
    sample(world);
  } else {
    prepare(refreshes ? world.engine_info() : *info, world);
  }
}

bool LiveTimings::tend(const World& world, Pace pace) {
  next_due_ = never;
  if (!setup_.live_timings) return false;
  if (plotted_engine_ != world.engine_info().name) {
    plotted_engine_ = world.engine_info().name;
    recent_ms_.clear();
    slices_.clear();
  }
  const bool news = collect(world);
  const bool idle = !preparing_ && !sampling_ && !measuring_limits_;
  // Someone is waiting for a journey to end.
  if (idle && pace != Pace::travelling) start_next(world, pace);
  return news;
}

bool LiveTimings::needs_quiet(const World& world) const {
  const bool on_gpu = world.engine_info().processor.is_gpu;
  return (sampling_ && probe_->on_gpu == on_gpu) || (measuring_limits_ && on_gpu);
}

void LiveTimings::count_slice(const World& world, Advanced slice) {
  const EngineInfo& info = world.engine_info();
  // An engine is timed only once it is verified, and not while another shares its processor.
  if (!timed(info, world) || !figures_.at(info.name).measurement->timing ||
      (preparing_ && probe_->on_gpu == info.processor.is_gpu)) {
    slices_.clear();
    return;
  }
  if (slices_.empty()) slices_since_ = clock_now();
  slices_.push_back(slice.elapsed / slice.generations);
  if (clock_now() - slices_since_ < refresh_interval) return;

  std::ranges::sort(slices_);
  const Measurement measurement{
      .engine = info.name,
      .on_gpu = info.processor.is_gpu,
      .spec = world.engine().spec(),
      .timing = measure::Timing{slices_[slices_.size() / 2], slices_.front(), slices_.back(),
                                static_cast<int>(slices_.size()), slice.generations},
      .workload = world.engine().workload()};
  slices_.clear();
  record(measurement, world.choice().options);
}

void LiveTimings::record(const Measurement& measurement, const EngineOptions& options) {
  figures_[measurement.engine] = {
      std::make_shared<const Measurement>(measurement),
      options_for(find_engine(roster_.table(), measurement.engine), options)};
  if (measurement.engine != plotted_engine_ || !measurement.timing) return;
  if (recent_ms_.size() == plot_length) recent_ms_.erase(recent_ms_.begin());
  recent_ms_.push_back(static_cast<float>(measurement.timing->milliseconds()));
}

void LiveTimings::forget(const std::string& engine) {
  if (probe_ && probe_->engine == engine) release();
  figures_.erase(engine);
}

void LiveTimings::release() {
  preparing_.reset();
  sampling_.reset();
  measuring_limits_.reset();
  probe_.reset();
  slices_.clear();
}

void LiveTimings::report(const World& world, Status& status) const {
  for (EngineStatus& row : status.engines) {
    const auto figure = figures_.find(row.info->name);
    if (figure == figures_.end()) continue;
    row.measurement = figure->second.measurement;
    const Measurement& found = *row.measurement;
    if (found.mismatch) row.wrong = measure::describe(*found.mismatch);
    if (!found.timing) continue;
    row.timing = {.ms_per_generation = found.timing->milliseconds(),
                  .stale = !timed(*row.info, world),
                  .cropped = found.crop.has_value()};
  }
  if (plotted_engine_ == world.engine_info().name) status.recent_ms = recent_ms_;
  status.limits = limits_;
  status.timings_pending = setup_.live_timings && (!limits_measured_ || untimed(world) != nullptr);
}

}  // namespace warplife
