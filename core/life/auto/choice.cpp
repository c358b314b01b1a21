#include "core/life/auto/choice.hpp"

#include <map>

namespace warplife {
namespace {

// A smaller soup soon settles, and the gliders that fly off would make a dense board grow.
constexpr int64_t least_soup_cells = int64_t{1} << 20;

// Settled ash is about 3% alive. Machines, which repeat their parts, are far sparser.
constexpr double least_soup_density = 0.02;

// No dense engine holds more than this, so it is a pattern that repeats.
constexpr int64_t most_soup_cells = int64_t{1} << 40;

// A guess is of a fast CPU with nothing else to do, while CUDA's start hardly varies.
constexpr double doubt_of_a_cpu = 1.5;

template <typename Fits>
const EngineInfo* most_preferred(const EngineTable& table, Ground ground, Fits fits) {
  const EngineInfo* best = nullptr;
  for (const EngineInfo& info : table) {
    const int to_beat = best != nullptr ? best->preference.on(ground) : 0;
    if (info.preference.on(ground) > to_beat && fits(info)) best = &info;
  }
  return best;
}

}  // namespace

Ground ground_of(const Topology& edges, const Extent& extent) {
  const Int cells = extent.bounds.cells();
  if (cells >= least_soup_cells && cells <= most_soup_cells &&
      ratio(extent.population, cells) >= least_soup_density) {
    return Ground::soup;
  }
  return edges == Edges::open ? Ground::open : Ground::bounded;
}

const EngineInfo& default_engine(const EngineTable& table, const BoardSpec& spec, Ground ground,
                                 const Box& live) {
  const auto holds_it = [&](const EngineInfo& info) {
    return info.rules.runs(spec.rule) && !obstacle(info, spec, live);  // The second starts CUDA.
  };
  const auto runs_its_rule = [&](const EngineInfo& info) {
    const int side = 2 * spec.rule.range();
    return info.rules.runs(spec.rule) && !obstacle(info, {{side, side}, spec.edges, spec.rule}, {});
  };
  const EngineInfo* best = most_preferred(table, ground, holds_it);
  if (best == nullptr) best = most_preferred(table, Ground::soup, runs_its_rule);
  return best != nullptr ? *best : table.at(0);
}

const EngineInfo* quickest_engine(const EngineTable& table, const Survey& board,
                                  const Int& generations) {
  std::multimap<Seconds, const EngineInfo*> by_time;
  for (const EngineInfo& info : table) {
    if (!info.guess || !info.rules.runs(board.spec.rule)) continue;
    const double doubt = info.processor.is_gpu ? 1 : doubt_of_a_cpu;
    by_time.emplace(doubt * time_to_run(info, board, generations), &info);
  }
  bool on_trial_only = false;
  // In this order, as asking a GPU engine starts CUDA.
  for (const auto& [time, info] : by_time) {
    if (on_trial_only && (info->processor.is_gpu || info->leaps)) continue;
    if (obstacle(*info, board.spec, board.extent.bounds)) continue;
    // Another rule may never settle. The CPU is still worth a chance, and a trial will tell.
    on_trial_only = info->leaps && board.spec.rule != Rule();
    if (!on_trial_only) return info;
  }
  return nullptr;
}

}  // namespace warplife
