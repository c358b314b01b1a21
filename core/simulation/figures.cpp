#include "core/simulation/figures.hpp"

#include <algorithm>

#include "core/measure/analysis.hpp"
#include "core/measure/board.hpp"
#include "core/measure/wording.hpp"

namespace warplife {
namespace {

using measure::Measurement;

// An open board changes size all the time. It counts as the same until it changes by this much.
constexpr double open_board_tolerance = 1.5;

constexpr size_t timings_weighed = 8;
constexpr double agreement = 1.1;

// Ash that has settled is much cheaper to leap over than ash that nearly has.
constexpr int young = 1024;

// By what factor a board may age before a sprint is out of date. One that steps is short, and
// shows what the present costs.
double ageing_allowed(const EngineInfo& info) { return info.leaps ? 4 : 1.5; }

bool far_apart(const Int& a, const Int& b, double factor) {
  const auto [less, more] = std::minmax(a, b);
  return less == 0 ? more > 0 : ratio(more, less) > factor;
}

bool same_but_for_size(const BoardSpec& a, const BoardSpec& b) {
  return a.rule == b.rule && grid_of(a) == grid_of(b);
}

bool similar(const BoardSpec& a, const BoardSpec& b) {
  const auto [less, more] = std::minmax<int64_t>({a.size.cells(), b.size.cells()});
  return same_but_for_size(a, b) && more <= open_board_tolerance * less;
}

// Without the options that an engine ignores, so that changing those leaves its figure good.
EngineOptions options_for(const EngineInfo& info, EngineOptions options) {
  if (info.processor.is_gpu) options.threads = 0;
  if (info.block_shapes.empty()) options.block.reset();
  if (info.dense()) options.memory.reset();
  return options;
}

// A larger crop comes first: a small one may owe its speed to the cache.
std::pair<int64_t, double> merit(const std::shared_ptr<const Measurement>& found) {
  return {found->crop ? found->crop->cells() : INT64_MAX, found->cells_per_second()};
}

}  // namespace

std::optional<double> speed_up(const EngineStatus& row, const std::vector<EngineStatus>& rows) {
  if (!row.timing) return std::nullopt;
  const auto baseline = std::ranges::find_if(rows, [&](const EngineStatus& other) {
    return other.info->name == measure::baseline_for(row.measurement->spec.rule);
  });
  if (baseline == rows.end() || baseline->obstacle || !baseline->timing ||
      baseline->timing->stale) {
    return std::nullopt;
  }
  const Measurement& base = *baseline->measurement;
  const Measurement& own = *row.measurement;
  if (!same_but_for_size(own.spec, base.spec)) return std::nullopt;
  if (!own.dense()) return base.timing->median / own.timing->median;
  if (row.timing->stale) return std::nullopt;
  // An open board may have grown a little between the two.
  return own.cells_per_second() / base.cells_per_second();
}

Conditions::Conditions(const World& world, const Extent& extent)
    : board(measure::compared_board(world, extent.bounds)),
      options(world.choice().options),
      generation(world.generation()),
      population(extent.population),
      revision(world.revision()),
      engine(world.engine_info().name),
      dense(world.engine() != nullptr) {}

// A tree may outgrow any board sooner than an engine can be timed on it.
bool Conditions::like(const Conditions& other) const {
  return options == other.options && engine == other.engine &&
         (dense ? similar(board, other.board) : same_but_for_size(board, other.board));
}

void Figures::record(const Measurement& measurement, const Conditions& conditions) {
  const auto found = std::make_shared<const Measurement>(measurement);
  figures_.insert_or_assign(measurement.engine, Figure{found, conditions, {found}});
}

void Figures::weigh(const EngineInfo& info, const Measurement& measurement,
                    const Conditions& conditions, Care care) {
  const Measurement* known = dense_on_cpu(info) ? find(info, conditions) : nullptr;
  if (known == nullptr || !known->timing || !measurement.timing) {
    return record(measurement, conditions);
  }
  Figure& figure = figures_.at(info.name);
  if (care == Care::thorough) {
    const double change = measurement.cells_per_second() / known->cells_per_second();
    const bool agrees = std::max(change, 1 / change) <= agreement;
    figure.checks_left = agrees ? 0 : std::max(figure.checks_left - 1, 0);
  }
  if (figure.recent.size() == timings_weighed) figure.recent.erase(figure.recent.begin());
  figure.recent.push_back(std::make_shared<const Measurement>(measurement));
  figure.measurement = std::ranges::max(figure.recent, {}, merit);
}

bool Figures::in_doubt(const EngineInfo& info, const Conditions& now) const {
  const Measurement* known = dense_on_cpu(info) ? find(info, now) : nullptr;
  return known != nullptr && known->timing && figures_.at(info.name).checks_left > 0;
}

// On a larger board it would be timed on the same crop. So a gun sets off only so many timings.
bool Figures::scales_to(const Figure& figure, const Conditions& now) {
  const Measurement& found = *figure.measurement;
  return !now.dense && found.dense() && found.crop && same_but_for_size(found.spec, now.board) &&
         now.board.size.cells() > found.crop->cells();
}

const Measurement* Figures::find(const EngineInfo& info, const Conditions& now) const {
  const auto entry = figures_.find(info.name);
  if (entry == figures_.end()) return nullptr;
  const std::shared_ptr<const Measurement>& found = entry->second.measurement;
  const Conditions& then = entry->second.conditions;
  if (options_for(info, then.options) != options_for(info, now.options)) return nullptr;
  if (info.dense()) {
    return similar(found->spec, now.board) || scales_to(entry->second, now) ? found.get() : nullptr;
  }
  // Beside another engine it is shown from cold, and not as it last ran. And once it runs the
  // board, the reason why it could not be timed on a copy says nothing.
  const bool ran = then.engine == info.name;
  const bool runs = now.engine == info.name;
  const bool holds = runs ? ran || !found->obstacle : !ran;
  return holds && same_but_for_size(found->spec, now.board) ? found.get() : nullptr;
}

bool Figures::of_another_moment(const EngineInfo& info, const Conditions& now) const {
  const auto entry = figures_.find(info.name);
  return !info.dense() && entry != figures_.end() &&
         entry->second.conditions.revision != now.revision;
}

bool Figures::of_other_cells(const EngineInfo& info, const Conditions& now) const {
  if (!of_another_moment(info, now)) return false;
  const Figure& figure = figures_.at(info.name);
  const Conditions& then = figure.conditions;
  // A refusal names a limit, which a small change may bring the board within.
  const double change_allowed = figure.measurement->obstacle ? agreement : 2;
  return then.engine == info.name || far_apart(then.population, now.population, change_allowed) ||
         far_apart(then.generation + young, now.generation + young, ageing_allowed(info));
}

void Figures::follow(const std::string& engine, uint64_t revision) {
  figures_.at(engine).conditions.revision = revision;
}

void Figures::report(const Conditions& now, EngineStatus& row) const {
  const auto entry = figures_.find(row.info->name);
  if (entry == figures_.end()) return;
  row.measurement = entry->second.measurement;
  if (scales_to(entry->second, now)) {
    Measurement grown = scaled(*row.measurement, static_cast<double>(now.board.size.cells()) /
                                                     row.measurement->spec.size.cells());
    grown.spec = now.board;
    row.measurement = std::make_shared<const Measurement>(std::move(grown));
  }
  const Measurement& found = *row.measurement;
  if (found.mismatch) row.wrong = measure::describe(*found.mismatch);
  if (!found.timing) return;
  row.timing = {.ms_per_generation = found.timing->milliseconds(),
                .stale = find(*row.info, now) == nullptr || of_other_cells(*row.info, now),
                .cropped = found.crop.has_value()};
}

}  // namespace warplife
