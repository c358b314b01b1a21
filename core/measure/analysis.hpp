// What measurements say: who wins, and from what size on.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/measure/measurement.hpp"

namespace warplife::measure {

inline constexpr std::string_view default_baseline = "cpu-array";

// The plainest CPU engine for the rule's family.
std::string_view baseline_for(const Rule& rule);

// 1 for the fastest on its board. None without a timing, so none for a wrong engine.
std::optional<int> rank(const Measurement& result, std::span<const Measurement> results);

// How many times faster than the baseline engine on the same board, if both were timed.
std::optional<double> speed_up(const Measurement& result, std::span<const Measurement> results,
                               std::string_view baseline);
std::optional<double> speed_up(const Measurement& result, std::span<const Measurement> results);

// One engine's timed results, smallest board first.
struct Series {
  std::string engine;
  bool on_gpu = false;
  std::vector<Measurement> points;
};

std::vector<Series> series_of(std::span<const Measurement> results);

// Where a GPU engine gets ahead of a CPU engine and stays ahead, among the sizes both ran.
struct Crossover {
  enum class Kind { from_the_start, between_sizes, never };

  std::string gpu_engine;
  std::string cpu_engine;
  Kind kind = Kind::never;

  // Where the two lines of a log-log chart meet; else the GPU engine's first point, or its last.
  double side = 0;  // Of a square board.
  Seconds time{};
};

// For each pair that ran two sizes or more in common.
std::vector<Crossover> crossovers(std::span<const Measurement> results);

// Engines that did not run, gathered under each reason: a missing GPU is then said once.
struct Absence {
  std::string engines;  // Separated by commas.
  std::string reason;
};

std::vector<Absence> absences(std::span<const Measurement> results);

}  // namespace warplife::measure
