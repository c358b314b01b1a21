#include "core/measure/analysis.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace warplife::measure {
namespace {

const Measurement* timed_on(const BoardSpec& spec, std::string_view engine,
                            std::span<const Measurement> results) {
  const auto found = std::ranges::find_if(results, [&](const Measurement& result) {
    return result.timing && result.engine == engine && result.spec == spec;
  });
  return found == results.end() ? nullptr : &*found;
}

std::optional<Crossover> crossover(const Series& gpu, const Series& cpu) {
  struct Meeting {
    double side;
    double seconds;  // The GPU's.
    double lead;     // The logarithm of its speed-up.
  };
  std::vector<Meeting> meetings;
  for (const Measurement& point : gpu.points) {
    if (const std::optional<double> ratio = speed_up(point, cpu.points, cpu.engine)) {
      meetings.push_back(
          {std::sqrt(point.spec.size.cells()), point.timing->median.count(), std::log(*ratio)});
    }
  }
  if (meetings.size() < 2) return std::nullopt;

  const auto at = [&](Crossover::Kind kind, double side, double seconds) {
    return Crossover{gpu.engine, cpu.engine, kind, side, Seconds(seconds)};
  };
  size_t first_ahead = meetings.size();
  while (first_ahead > 0 && meetings[first_ahead - 1].lead > 0) --first_ahead;
  if (first_ahead == 0) {
    return at(Crossover::Kind::from_the_start, meetings[0].side, meetings[0].seconds);
  }
  const Meeting& behind = meetings[first_ahead - 1];
  if (first_ahead == meetings.size()) {
    return at(Crossover::Kind::never, behind.side, behind.seconds);
  }
  const Meeting& ahead = meetings[first_ahead];
  const double part = behind.lead / (behind.lead - ahead.lead);
  const auto between = [part](double a, double b) { return a * std::pow(b / a, part); };
  return at(Crossover::Kind::between_sizes, between(behind.side, ahead.side),
            between(behind.seconds, ahead.seconds));
}

}  // namespace

std::string_view baseline_for(const Rule& rule) {
  if (rule.plain()) return default_baseline;
  return rule.ranged() != nullptr ? "cpu-ranged" : "cpu-lookup";
}

std::optional<int> rank(const Measurement& result, std::span<const Measurement> results) {
  if (!result.timing) return std::nullopt;
  return 1 + std::ranges::count_if(results, [&](const Measurement& other) {
           return other.timing && other.spec == result.spec &&
                  other.timing->median < result.timing->median;
         });
}

std::optional<double> speed_up(const Measurement& result, std::span<const Measurement> results,
                               std::string_view baseline) {
  const Measurement* base = timed_on(result.spec, baseline, results);
  if (base == nullptr || !result.timing) return std::nullopt;
  return base->timing->median / result.timing->median;
}

std::optional<double> speed_up(const Measurement& result, std::span<const Measurement> results) {
  return speed_up(result, results, baseline_for(result.spec.rule));
}

std::vector<Series> series_of(std::span<const Measurement> results) {
  std::vector<Series> all;
  for (const Measurement& result : results) {
    if (!result.timing) continue;
    auto series = std::ranges::find(all, result.engine, &Series::engine);
    if (series == all.end()) series = all.insert(series, {result.engine, result.on_gpu});
    const auto cells = [](const Measurement& point) { return point.spec.size.cells(); };
    series->points.insert(std::ranges::upper_bound(series->points, cells(result), {}, cells),
                          result);
  }
  return all;
}

std::vector<Crossover> crossovers(std::span<const Measurement> results) {
  const std::vector<Series> all = series_of(results);
  std::vector<Crossover> found;
  for (const Series& gpu : all) {
    for (const Series& cpu : all) {
      if (!gpu.on_gpu || cpu.on_gpu) continue;
      if (std::optional<Crossover> one = crossover(gpu, cpu)) found.push_back(std::move(*one));
    }
  }
  return found;
}

std::vector<Absence> absences(std::span<const Measurement> results) {
  std::vector<Absence> all;
  std::set<std::pair<std::string, std::string>> seen;
  for (const Measurement& result : results) {
    if (!result.obstacle || !seen.emplace(result.engine, *result.obstacle).second) continue;
    const auto same = std::ranges::find(all, *result.obstacle, &Absence::reason);
    if (same == all.end()) {
      all.push_back({result.engine, *result.obstacle});
    } else {
      same->engines += ", " + result.engine;
    }
  }
  return all;
}

}  // namespace warplife::measure
