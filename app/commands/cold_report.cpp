#include "app/commands/cold_report.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/commands/bench_table.hpp"
#include "core/base/units.hpp"
#include "core/measure/analysis.hpp"
#include "core/measure/csv.hpp"
#include "core/measure/wording.hpp"

namespace warplife {
namespace {

using measure::format_figure;
using measure::Json;
using measure::json_of;

std::optional<double> cells_per_second(const ColdRun& run) {
  if (!run.dense || run.generations == 0) return std::nullopt;
  return run.cells / run.time.count();
}

Json result_fields(const ColdRun& run, const ColdReport& report) {
  const std::optional<double> rate = cells_per_second(run);
  return {{"engine", run.engine},
          {"file", report.file},
          {"edges", to_string(report.spec.edges)},
          {"rule", to_string(report.spec.rule)},
          {"generations", json_of(run.generations)},
          {"seconds", run.time.count()},
          {"population", json_of(run.extent.population)},
          {"cells_per_second", rate ? Json(*rate) : Json()}};
}

std::string as_json(const ColdReport& report, const measure::Machine& machine) {
  Json all = measure::empty_report(machine, report.complete);
  for (const ColdRun& run : report.runs) {
    if (run.failure) {
      all["skipped"].push_back({{"engine", run.engine},
                                {"reason", *run.failure},
                                {"generations", json_of(run.generations)},
                                {"seconds", run.time.count()}});
    } else {
      all["results"].emplace_back(result_fields(run, report))["bounds"] =
          json_of(run.extent.bounds);
    }
  }
  return dump(all, measure::Layout::indented) + "\n";
}

std::string as_csv(const ColdReport& report, const measure::Machine& machine) {
  const auto row = [&](const ColdRun& run) {
    Json fields = result_fields(run, report);
    fields.update(measure::machine_fields(machine));
    return fields;
  };
  std::string text = measure::csv_header(row({}));
  for (const ColdRun& run : report.runs) {
    if (!run.failure) text += measure::csv_line(row(run));
  }
  return text;
}

std::string as_table(const ColdReport& report, const measure::Machine& machine) {
  const BoardSpec& spec = report.spec;
  std::string text = machine_lines(machine);
  text += fmt::format("\n{}, {}{}, {}, {} generation{} from cold\n", report.file,
                      spec.edges.grows() ? "" : format_size(spec.size) + " ", to_string(spec.edges),
                      to_string(spec.rule), report.generations, report.generations == 1 ? "" : "s");
  size_t name_width = 9;
  for (const ColdRun& run : report.runs) {
    if (!run.failure) name_width = std::max(name_width, run.engine.size());
  }
  const auto row = [&](std::string_view name, std::string_view seconds, std::string_view rate,
                       std::string_view population) {
    text += fmt::format("{:<{}}  {:>10}  {:>8}  {}\n", name, name_width, seconds, rate, population);
  };
  row("engine", "seconds", "cells/s", "population");
  for (const ColdRun& run : report.runs) {
    if (run.failure) continue;
    const std::optional<double> rate = cells_per_second(run);
    row(run.engine, format_figure(run.time.count()), rate ? measure::format_metric(*rate) : "-",
        run.extent.population.get_str());
  }
  std::string absent;
  for (const std::string& line : unfinished(report)) absent += "  " + line + "\n";
  return text + section("Did not finish", absent);
}

}  // namespace

std::vector<std::string> unfinished(const ColdReport& report) {
  std::vector<measure::Measurement> failed;
  for (const ColdRun& run : report.runs) {
    if (!run.failure) continue;
    const std::string way = run.generations == 0
                                ? ""
                                : fmt::format(" ({} generations in {} s)", run.generations,
                                              format_figure(run.time.count()));
    failed.push_back({.engine = run.engine, .obstacle = *run.failure + way});
  }
  std::vector<std::string> lines;
  for (const auto& [engines, reason] : measure::absences(failed)) {
    lines.push_back(fmt::format("{}: {}", engines, reason));
  }
  return lines;
}

std::string cold_report(const ColdReport& report, const measure::Machine& machine,
                        OutputStyle style) {
  if (style == OutputStyle::json) return as_json(report, machine);
  return style == OutputStyle::csv ? as_csv(report, machine) : as_table(report, machine);
}

}  // namespace warplife
