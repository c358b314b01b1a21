#include "app/commands/bench_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "core/base/digits.hpp"
#include "core/base/text.hpp"
#include "core/base/units.hpp"
#include "core/life/rules/text.hpp"
#include "core/measure/analysis.hpp"
#include "core/measure/wording.hpp"

namespace warplife {
namespace {

using measure::format_figure;
using measure::format_metric;
using measure::Measurement;

std::string remarks(const Measurement& result, const measure::Machine& machine) {
  std::string text;
  if (const auto limit = measure::verdict(result, machine.limits)) {
    text = describe(*limit);
  }
  if (!result.dense()) {
    text += fmt::format("{}from cold, over {} generations", text.empty() ? "" : "; ",
                        short_number(result.timing->generations_per_batch));
  }
  if (const auto* tiles = std::get_if<TileCounts>(&result.counts)) {
    text += fmt::format(", to {} tiles awake and {} asleep", with_commas(tiles->awake),
                        with_commas(tiles->asleep));
  }
  if (result.crop) {
    text += fmt::format("{}(scaled from a {} crop)", text.empty() ? "" : " ",
                        format_size(*result.crop));
  }
  return text;
}

std::string board_tables(std::span<const Measurement> results, const measure::Machine& machine) {
  size_t name_width = 9;
  for (const Measurement& result : results) {
    if (!result.obstacle) name_width = std::max(name_width, result.engine.size());
  }
  const auto row = [&](std::string_view name, std::string_view time, std::string_view spread,
                       std::string_view rate, std::string_view speed_up, std::string_view remark) {
    const std::string line = fmt::format("{:<{}}  {:>13}  {:>6}  {:>8}  {:>9}  {}", name,
                                         name_width, time, spread, rate, speed_up, remark);
    return std::string(trimmed_end(line)) + "\n";
  };

  std::string text;
  std::optional<BoardSpec> board;
  for (const Measurement& result : results) {
    if (result.obstacle) continue;
    if (board != result.spec) {
      board = result.spec;
      text += fmt::format("\n{}, {}, {}\n", format_size(board->size), to_string(board->edges),
                          to_string(board->rule));
      text += row("engine", "ms/generation", "spread", "cells/s", "speed-up", "bound by");
    }
    if (result.mismatch) {
      text +=
          fmt::format("{:<{}}  WRONG: {}\n", result.engine, name_width, describe(*result.mismatch));
      continue;
    }
    const std::optional<double> speed_up = measure::speed_up(result, results);
    text += row(result.engine, format_figure(result.timing->milliseconds()),
                measure::format_percent(result.timing->spread()),
                result.dense() ? format_metric(result.cells_per_second()) : "-",
                speed_up ? format_figure(*speed_up) + "x" : "-", remarks(result, machine));
  }
  return text;
}

}  // namespace

std::string machine_lines(const measure::Machine& machine) {
  std::string text =
      fmt::format("warplife {}\nCPU  {}, {}, {} thread{}\n", WARPLIFE_VERSION, machine.cpu,
                  machine.simd, machine.threads, machine.threads == 1 ? "" : "s");
  if (machine.gpu) {
    text += fmt::format("GPU  {}, driver {}\n", machine.gpu->name, machine.gpu->driver);
  }
  if (machine.limits) {
    text += fmt::format("     copies {}B/s, does {}op/s of logic, launches in {} us\n",
                        format_metric(machine.limits->bytes_per_second),
                        format_metric(machine.limits->operations_per_second),
                        format_figure(1e6 * machine.limits->seconds_per_launch));
  }
  return text;
}

std::string section(std::string_view title, const std::string& lines) {
  return lines.empty() ? "" : fmt::format("\n{}\n{}", title, lines);
}

std::string bench_table(const measure::Report& report, const measure::Machine& machine) {
  std::string crossovers;
  for (const measure::Crossover& crossover : measure::crossovers(report.results)) {
    crossovers += fmt::format("  {:<17}  over {:<9}  {}\n", crossover.gpu_engine,
                              crossover.cpu_engine, describe(crossover));
  }
  std::string shifts;
  for (const measure::ShiftCost& cost : report.shift_costs) {
    shifts += fmt::format("  {} at {}: {} against {} ms, {:.2f}x\n", cost.engine,
                          format_size(cost.size), format_figure(in_ms(cost.circular)),
                          format_figure(in_ms(cost.zero_padded)), cost.ratio());
  }
  std::string absent;
  for (const auto& [engines, reason] : measure::absences(report.results)) {
    absent += fmt::format("  {}: {}\n", engines, reason);
  }
  return machine_lines(machine) + board_tables(report.results, machine) +
         section("Where the GPU overtakes the CPU", crossovers) +
         section("A circular shift (torus) against a zero-padded one (dead edges)", shifts) +
         section("Did not run", absent);
}

}  // namespace warplife
