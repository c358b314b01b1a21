#include "core/measure/export.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "core/base/overloaded.hpp"
#include "core/life/rules/text.hpp"
#include "core/measure/analysis.hpp"
#include "core/measure/csv.hpp"
#include "core/measure/wording.hpp"

namespace warplife::measure {
namespace {

constexpr int format_version = 1;

// get(*holder), or null: every object of a kind then has the same fields.
template <typename Holder, typename Get = std::identity>
Json or_null(const std::optional<Holder>& holder, Get get = {}) {
  return holder ? Json(std::invoke(get, *holder)) : Json();
}

Json result_fields(const Measurement& result, const Report& report, const Machine& machine) {
  const std::optional<Timing>& timing = result.timing;
  const auto if_timed = [&](auto get) { return timing ? Json(get()) : Json(); };
  const auto if_dense = [&](auto get) { return result.dense() ? if_timed(get) : Json(); };
  const std::optional<KernelResources>& kernel = result.workload.kernel;
  const std::optional<Verdict> limit = verdict(result, machine.limits);
  return {
      {"engine", result.engine},
      {"width", result.spec.size.width},
      {"height", result.spec.size.height},
      {"edges", to_string(result.spec.edges)},
      {"rule", to_string(result.spec.rule)},
      {"ms_per_generation", or_null(timing, &Timing::milliseconds)},
      {"cells_per_second", if_dense([&] { return result.cells_per_second(); })},
      {"verified", timing.has_value()},
      {"mismatch", or_null(result.mismatch, [](const Mismatch& m) { return describe(m); })},
      {"rank", or_null(rank(result, report.results))},
      {"speed_up", or_null(speed_up(result, report.results))},
      {"fastest_ms", if_timed([&] { return in_ms(timing->fastest); })},
      {"slowest_ms", if_timed([&] { return in_ms(timing->slowest); })},
      {"batches", or_null(timing, &Timing::batches)},
      {"generations_per_batch", if_timed([&] { return json_of(timing->generations_per_batch); })},
      {"crop_width", or_null(result.crop, &Size::width)},
      {"crop_height", or_null(result.crop, &Size::height)},
      {"launches_per_generation", if_dense([&] { return result.workload.launches; })},
      {"bytes_per_generation", if_dense([&] { return result.workload.bytes; })},
      {"operations_per_generation", if_dense([&] { return result.workload.operations; })},
      {"registers", or_null(kernel, &KernelResources::registers_per_thread)},
      {"shared_bytes", or_null(kernel, &KernelResources::shared_bytes_per_block)},
      {"occupancy", or_null(kernel, &KernelResources::occupancy)},
      {"bound_by", or_null(limit, [](const Verdict& v) { return to_string(v.bound); })},
      {"share_of_limit", or_null(limit, &Verdict::share)}};
}

Json json_only_fields(const Measurement& result, const Machine& machine) {
  const std::optional<Verdict> limit = verdict(result, machine.limits);
  const auto share = [&](double TimeShares::* part) {
    return limit ? Json(limit->time.*part) : Json();
  };
  const bool sprinted = result.timing && !result.dense();
  return {{"useful_share", share(&TimeShares::useful)},
          {"repeated_share", share(&TimeShares::repeated)},
          {"waiting_share", share(&TimeShares::waiting)},
          {"idle_share", share(&TimeShares::idle)},
          {"memory_busy", or_null(limit, &Verdict::memory)},
          {"arithmetic_busy", or_null(limit, &Verdict::arithmetic)},
          {"from_generation", sprinted ? json_of(result.generation) : Json()},
          {"counts", std::visit(Overloaded{[](std::monostate) { return Json(); },
                                           [](const TileCounts& tiles) {
                                             return Json{{"tiles_awake", tiles.awake},
                                                         {"tiles_asleep", tiles.asleep},
                                                         {"bytes", tiles.bytes}};
                                           },
                                           [](const NodeCounts& nodes) {
                                             return Json{{"nodes", nodes.nodes},
                                                         {"hits", nodes.hits},
                                                         {"misses", nodes.misses},
                                                         {"collections", nodes.collections},
                                                         {"bytes", nodes.bytes}};
                                           }},
                                result.counts)}};
}

Json crossover_fields(const Crossover& crossover) {
  constexpr std::array kinds = {"from_the_start", "between_sizes", "never"};
  return {{"gpu_engine", crossover.gpu_engine},
          {"cpu_engine", crossover.cpu_engine},
          {"overtakes", kinds[static_cast<size_t>(crossover.kind)]},
          {"side", crossover.side}};
}

Json shift_fields(const std::optional<ShiftCost>& cost) {
  return {
      {"circular_ms", or_null(cost, [](const ShiftCost& c) { return in_ms(c.circular); })},
      {"zero_padded_ms", or_null(cost, [](const ShiftCost& c) { return in_ms(c.zero_padded); })}};
}

Json identity_fields(const std::string& engine, Size size, const Json& more) {
  Json fields = {{"engine", engine}, {"width", size.width}, {"height", size.height}};
  fields.update(more);
  return fields;
}

Json csv_row(const Measurement& result, const Report& report, const Machine& machine) {
  std::optional<ShiftCost> shift_cost;
  for (const ShiftCost& cost : report.shift_costs) {
    if (cost.engine == result.engine && cost.size == result.spec.size) shift_cost = cost;
  }
  Json row = result_fields(result, report, machine);
  row.update(shift_fields(shift_cost));
  row.update(machine_fields(machine));
  return row;
}

}  // namespace

Json machine_fields(const Machine& machine) {
  return {{"gpu", or_null(machine.gpu, &GpuInfo::name)},
          {"driver", or_null(machine.gpu, &GpuInfo::driver)},
          {"gpu_bytes_per_second", or_null(machine.limits, &HardwareLimits::bytes_per_second)},
          {"gpu_operations_per_second",
           or_null(machine.limits, &HardwareLimits::operations_per_second)},
          {"gpu_seconds_per_launch", or_null(machine.limits, &HardwareLimits::seconds_per_launch)},
          {"cpu", machine.cpu},
          {"simd", machine.simd},
          {"threads", machine.threads},
          {"version", WARPLIFE_VERSION}};
}

Json empty_report(const Machine& machine, bool complete) {
  return {{"format", format_version},
          {"machine", machine_fields(machine)},
          {"complete", complete},
          {"results", Json::array()},
          {"skipped", Json::array()}};
}

Json report_fields(const Report& report, const Machine& machine) {
  Json all = empty_report(machine, report.state == Report::State::finished);
  for (const char* list : {"crossovers", "shift_costs"}) all[list] = Json::array();
  for (const Measurement& result : report.results) {
    if (result.obstacle) {
      all["skipped"].push_back(
          identity_fields(result.engine, result.spec.size, {{"reason", *result.obstacle}}));
    } else {
      all["results"]
          .emplace_back(result_fields(result, report, machine))
          .update(json_only_fields(result, machine));
    }
  }
  for (const Crossover& crossover : crossovers(report.results)) {
    all["crossovers"].push_back(crossover_fields(crossover));
  }
  for (const ShiftCost& cost : report.shift_costs) {
    all["shift_costs"].push_back(identity_fields(cost.engine, cost.size, shift_fields(cost)));
  }
  return all;
}

std::string to_json(const Report& report, const Machine& machine) {
  return dump(report_fields(report, machine), Layout::indented) + "\n";
}

std::string to_csv(const Report& report, const Machine& machine) {
  std::string text = csv_header(csv_row({}, {}, machine));
  for (const Measurement& result : report.results) {
    if (!result.obstacle) text += csv_line(csv_row(result, report, machine));
  }
  return text;
}

}  // namespace warplife::measure
