#include "core/life/auto/estimate.hpp"

#include <algorithm>

#include "core/life/ash.hpp"
#include "core/life/dense/growth.hpp"

namespace warplife {
namespace {

// Settling takes a soup of Life as much work as this many generations with every cell changing,
// and nearly all of it is still after ten times as many.
constexpr double busy_generations = 2500;
constexpr double generations_to_rest = 10 * busy_generations;

constexpr Seconds cell_between_processors{1e-10};
constexpr Seconds threads_meeting{4e-6};  // In each generation.

double cells_held(const EngineInfo& info, const Survey& board) {
  const auto& [population, bounds] = board.extent;
  if (!info.dense()) {
    return std::min(to_double(bounds.cells()), cells_for_each_live_one * to_double(population));
  }
  return static_cast<double>(dense_board(board.spec, bounds).size.cells());
}

// A guess is of Life, or for an engine that does not run Life, of its own kind of rule. The
// other plain rules that people use, Hensel's among them, take up to twice its gates. A random
// table takes far more, but a guess is of an engine at its best.
double work_against_guess(const EngineInfo& info, const Rule& rule) {
  if (!info.rules.runs(Rule())) return 1;
  if (!rule.plain()) return 50;
  return rule == Rule() ? 1 : 2;
}

}  // namespace

// Gliders fly off at a quarter of a cell a generation.
Survey halfway(Survey board, const Int& generations) {
  if (board.spec.edges.grows()) {
    board.extent.bounds = reach_of(board.spec, board.extent.bounds, generations / 8);
  }
  return board;
}

Seconds time_to_warm_up(const EngineInfo& info, const Rule& rule) {
  return info.processor.time_to_start() + (rule == Rule() ? Seconds(0) : info.guess->compile);
}

Seconds time_to_copy(const EngineInfo& from, const EngineInfo& to, const Survey& board) {
  const bool crosses = from.processor.is_gpu != to.processor.is_gpu;
  // A dense board is read whole, however little lives on it.
  const double cells = std::max(cells_held(from, board), cells_held(to, board));
  return cells * (to.guess->copy + (crosses ? cell_between_processors : Seconds(0)));
}

Seconds busy_generation(const EngineInfo& info, const Survey& board) {
  const double work = cells_held(info, board) * work_against_guess(info, board.spec.rule);
  const Seconds alone = std::max(info.guess->generation, work * info.guess->cell);
  if (info.processor.is_gpu) return alone;
  return std::min(alone, alone / board.threads + threads_meeting);
}

Seconds time_to_run(const EngineInfo& info, const Survey& board, const Int& generations) {
  const double count = to_double(generations);
  const bool open = board.spec.edges == Edges::open;
  const Seconds setting_up =
      time_to_warm_up(info, board.spec.rule) + cells_held(info, board) * info.guess->copy;
  if (info.dense()) return setting_up + count * busy_generation(info, halfway(board, generations));
  const double busy = std::min(count, busy_generations);
  const double quiet = (open ? count : std::min(count, generations_to_rest)) - busy;
  return setting_up + busy * busy_generation(info, board) + quiet * info.guess->generation;
}

}  // namespace warplife
