#include "core/measure/contest.hpp"

#include <algorithm>
#include <array>

#include "core/base/memory_budget.hpp"
#include "core/base/units.hpp"
#include "core/measure/board.hpp"
#include "core/measure/scratch.hpp"

namespace warplife::measure {
namespace {

// The engines that shift whole arrays. The first that can run gives the shift costs.
constexpr std::array<std::string_view, 2> shifting_engines = {"shift", "cpu-array"};

struct Entry {
  const EngineInfo* info;
  BoardSpec spec;
};

Measurement refusal(const Entry& entry, std::string reason) {
  Measurement result = unmeasured(*entry.info, entry.spec);
  result.obstacle = std::move(reason);
  return result;
}

// Calls measure(entry, report) for each entry, and keeps the report's progress.
template <typename Measure>
Report run(const std::vector<Entry>& entries, const Observer& observe, const std::stop_token& stop,
           Measure measure) {
  Report report;
  for (size_t done = 0; done < entries.size() && !stop.stop_requested(); ++done) {
    const Entry& entry = entries[done];
    report.progress = static_cast<double>(done) / static_cast<double>(entries.size());
    report.doing = entry.info->name;
    if (entry.spec.edges != Edges::open) report.doing += " at " + format_size(entry.spec.size);
    if (observe) observe(report);
    measure(entry, report);
  }
  report.doing.clear();
  report.state = stop.stop_requested() ? Report::State::cancelled : Report::State::finished;
  if (report.state == Report::State::finished) report.progress = 1;
  return report;
}

std::optional<Measurement> on_soup(const Entry& entry, const Settings& settings,
                                   const std::stop_token& stop) {
  if (std::optional<std::string> reason = obstacle(*entry.info, entry.spec)) {
    return refusal(entry, *reason);
  }
  return Scratch(*entry.info, entry.spec, settings).sample(stop);
}

const EngineInfo* shifting_engine(const EngineTable& table, const Rule& rule) {
  for (const std::string_view name : shifting_engines) {
    const auto info = std::ranges::find(table, name, &EngineInfo::name);
    if (info != table.end() && !obstacle(*info, {.size = {1, 1}, .rule = rule})) return &*info;
  }
  return nullptr;
}

std::optional<ShiftCost> shift_cost(const EngineInfo& info, const Measurement& known,
                                    const Settings& settings, const std::stop_token& stop) {
  const auto time_on = [&](Edges edges) -> std::optional<Timing> {
    if (edges == known.spec.edges) return known.timing;
    const auto other = on_soup({&info, {known.spec.size, edges, known.spec.rule}}, settings, stop);
    return other && !other->crop ? other->timing : std::nullopt;
  };
  const std::optional<Timing> circular = time_on(Edges::torus);
  const std::optional<Timing> zero_padded = time_on(Edges::dead);
  if (!circular || !zero_padded) return std::nullopt;
  return ShiftCost{info.name, known.spec.size, circular->median, zero_padded->median};
}

// Squares from 64x64, each with the engines that have room for it. All enter the first, so that
// one which cannot run is listed with its reason.
std::vector<Entry> entries_that_fit(const EngineTable& table, const SweepPlan& plan) {
  std::vector<Entry> entries;
  constexpr int64_t first_side = 64;
  for (int64_t side = first_side; side <= max_side; side *= 2) {
    const BoardSpec spec{{side, side}, plan.edges, plan.rule};
    for (const EngineInfo& info : table) {
      if (side == first_side ||
          (!obstacle(info, spec) && info.bytes_needed(spec.size, spec.rule) <=
                                        MemoryBudget::board(info.processor.free_bytes()))) {
        entries.push_back({&info, spec});
      }
    }
  }
  return entries;
}

// Whether the engine failed on a smaller board, or its time there rules this one out. Verifying and
// timing both take whole passes, so a pass is what must be quick.
bool dropped_out(const Entry& entry, const Report& report, const Settings& settings) {
  const auto last = std::find_if(report.results.rbegin(), report.results.rend(),
                                 [&](const auto& past) { return past.engine == entry.info->name; });
  if (last == report.results.rend()) return false;
  if (!last->timing) return true;
  const Seconds expected(static_cast<double>(entry.spec.size.cells()) / last->cells_per_second());
  return settings.longest_generation &&
         last->generations_per_pass * expected > *settings.longest_generation;
}

}  // namespace

Report race(const EngineTable& table, const World& world, const Settings& settings,
            const Observer& observe, const std::stop_token& stop) {
  const Box live = world.spec().edges == Edges::open ? world.extent().bounds : Box{};
  std::vector<Entry> entries;
  for (const EngineInfo& info : table) entries.push_back({&info, compared_board(world, live)});
  return run(entries, observe, stop, [&](const Entry& entry, Report& report) {
    const std::optional<std::string> reason = obstacle(*entry.info, entry.spec, live);
    if (reason && entry.info->name != world.engine_info().name) {
      report.results.push_back(refusal(entry, *reason));
      return;
    }
    Scratch scratch(*entry.info, entry.spec, settings);
    scratch.prepare(stop);
    scratch.load(world);
    scratch.verify_loaded(world, stop);
    if (auto result = scratch.sample(stop)) report.results.push_back(std::move(*result));
  });
}

SweepPlan sweep_like(const BoardSpec& spec) {
  return {.edges = spec.edges.closed(), .rule = spec.rule};
}

EngineTable dense_engines(EngineTable table) {
  std::erase_if(table, [](const EngineInfo& info) { return !info.dense(); });
  return table;
}

Report sweep(const EngineTable& table, const SweepPlan& plan, const Settings& settings,
             const Observer& observe, const std::stop_token& stop) {
  const bool automatic = plan.sizes.empty();
  std::vector<Entry> entries = automatic ? entries_that_fit(table, plan) : std::vector<Entry>();
  for (const Size size : plan.sizes) {
    for (const EngineInfo& info : table) entries.push_back({&info, {size, plan.edges, plan.rule}});
  }

  Settings each = settings;
  if (automatic) {
    // Engines drop out, rather than crop.
    each.longest_generation = std::nullopt;
    each.most_cpu_cells = each.most_gpu_cells = std::nullopt;
  }
  const EngineInfo* shifter = plan.sizes.size() == 1 ? nullptr : shifting_engine(table, plan.rule);
  return run(entries, observe, stop, [&](const Entry& entry, Report& report) {
    if (automatic && dropped_out(entry, report, settings)) return;
    const std::optional<Measurement> result = on_soup(entry, each, stop);
    if (!result) return;
    report.results.push_back(*result);
    if (entry.info != shifter || !result->timing || result->crop) return;
    if (auto cost = shift_cost(*shifter, *result, each, stop)) report.shift_costs.push_back(*cost);
  });
}

}  // namespace warplife::measure
