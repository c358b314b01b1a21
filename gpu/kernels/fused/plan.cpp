#include "gpu/kernels/fused/plan.hpp"

#include <cmath>
#include <limits>

namespace warplife::gpu {
namespace {

// From sm_75 to sm_120 a multiprocessor has four schedulers, each good for a warp's gate every
// other cycle. The other costs are an H100's, and rough: they only have to rank the shapes.
constexpr int threads_side_by_side = 4 * warp_lanes;
constexpr double cycles_per_gate = 2;
constexpr double cycles_per_launch = 2400;
constexpr double cycles_per_watchdog_slice = 2e8;  // About 100 ms.

// Taller bands repeat fewer rows, but leave the blocks too few to even out slow ones.
constexpr int64_t max_band_rows = 384;

double cycles_per_row(const PlanInputs& inputs) {
  return (group_words * inputs.gates + 2) * cycles_per_gate;  // Two shifts for each group.
}

// Life's kernel computes only the triangle of them that it needs.
int rows_to_fill(const PlanInputs& inputs) {
  return inputs.depth == conway_depth ? inputs.depth + 1 : 2 * inputs.depth;
}

int64_t columns_of(const PlanInputs& inputs) { return divide_up(inputs.size.width, group_cells); }

// In each generation, for the loop and for digesting two borrowed rows.
double gates_beside_rows(const PlanInputs& inputs) {
  return 6 + (inputs.tile_kinds.lends_sums ? 0 : 2 * (2 * group_words + 2));
}

// A thread's inner rows hide most of it.
double cycles_per_barrier(const TilePlan& tile) { return 30 + 200.0 / tile.rows_per_thread; }

// The narrower the tile, the less of each cache line it uses.
double cycles_to_load_and_store_group(const TilePlan& tile) { return 1.6 + 3.5 / tile.lanes; }

Plan plan_tiles(const PlanInputs& inputs, int generations, TilePlan tile) {
  const int kept_rows = tile.kept_rows(generations);
  if (kept_rows <= 0) return {.cycles = std::numeric_limits<double>::infinity()};
  tile.tiles_across = static_cast<int>(divide_up(columns_of(inputs), tile.lanes - 1));
  const int64_t tiles = tile.tiles_across * divide_up(inputs.size.height, kept_rows);

  const double waves = divide_up(tiles, inputs.multiprocessors);
  const double threads_in_turn = waves * tile.threads / threads_side_by_side;
  const double cycles_per_generation =
      threads_in_turn * (tile.rows_per_thread * cycles_per_row(inputs) +
                         gates_beside_rows(inputs) * cycles_per_gate) +
      waves * cycles_per_barrier(tile);
  const double groups_in_turn = waves * tile.threads * tile.rows_per_thread;
  return {.shape = tile,
          .generations = generations,
          .pieces = static_cast<int>(tiles),
          .cycles = cycles_per_launch + generations * cycles_per_generation +
                    groups_in_turn * cycles_to_load_and_store_group(tile)};
}

Plan cheaper(const Plan& a, const Plan& b) {
  return b.cycles * a.generations < a.cycles * b.generations ? b : a;
}

}  // namespace

int Plan::launches() const {
  return std::min(pieces, static_cast<int>(std::ceil(cycles / cycles_per_watchdog_slice)));
}

int64_t strip_blocks(int width, int bands) {
  const int64_t lanes = int64_t{bands} * (groups_across(width) + 2);
  return divide_up(lanes, strip_threads / warp_lanes * strip_lanes);
}

double operations_issued(const PlanInputs& inputs, const Plan& plan) {
  const double a_row = cycles_per_row(inputs) / cycles_per_gate;
  if (const auto* tile = std::get_if<TilePlan>(&plan.shape)) {
    constexpr double load_and_store_row = 40;
    const double a_thread =
        plan.generations * (tile->rows_per_thread * a_row + gates_beside_rows(inputs)) +
        tile->rows_per_thread * load_and_store_row;
    return a_thread * tile->threads * plan.pieces;
  }
  const int rows =
      (std::get<StripPlan>(plan.shape).band_rows + rows_to_fill(inputs)) * plan.generations;
  const int64_t blocks = strip_blocks(static_cast<int>(inputs.size.width), plan.pieces);
  return a_row * rows * static_cast<double>(blocks * strip_threads);
}

double cache_turns(const PlanInputs& inputs, const Plan& plan) {
  const auto* tile = std::get_if<TilePlan>(&plan.shape);
  if (tile == nullptr) return 0;
  const bool sums = inputs.tile_kinds.lends_sums;
  const int shuffles = 2 * (tile->rows_per_thread + (sums ? 0 : 2));
  const int shared_memory = (sums ? 8 : 4) * group_words;  // Two rows are lent, and two borrowed.
  return static_cast<double>(plan.pieces) * tile->threads / warp_lanes * plan.generations *
         (shuffles + shared_memory);
}

bool suits_strips(Size size) { return size.width >= warp_lanes * group_cells && size.height >= 64; }

Plan plan_strips(const PlanInputs& inputs) {
  constexpr int warps = strip_blocks_per_multiprocessor * strip_threads / warp_lanes;
  const int64_t height = inputs.size.height;
  const int64_t lanes_per_band = columns_of(inputs) + 2;
  const int64_t lanes_at_once = int64_t{inputs.multiprocessors} * warps * strip_lanes;
  const int64_t waves = divide_up(divide_up(height, max_band_rows) * lanes_per_band, lanes_at_once);
  const int64_t even_share = divide_up(height, waves * lanes_at_once / lanes_per_band);
  const int64_t tallest = height < strip_row_step ? height : height - height % strip_row_step;
  const int64_t band_rows = std::min(round_up(even_share, strip_row_step), tallest);
  const int64_t bands = divide_up(height, band_rows);

  const double rows_computed = band_rows + rows_to_fill(inputs);
  const double rows_in_turn =
      rows_computed * inputs.depth * waves * warps * warp_lanes / threads_side_by_side;
  constexpr double busy = 0.9;  // Two warps to a scheduler cannot hide every wait.
  return {.shape = StripPlan{static_cast<int>(band_rows)},
          .generations = inputs.depth,
          .pieces = static_cast<int>(bands),
          .cycles = cycles_per_launch + rows_in_turn * cycles_per_row(inputs) / busy};
}

Plan plan_pass(const PlanInputs& inputs, int generations) {
  Plan best{.generations = generations, .cycles = std::numeric_limits<double>::max()};
  for (int rows = 2; rows < 32; rows += 2) {
    if (!inputs.tile_kinds.has(rows)) continue;
    for (int lanes = 2; lanes <= warp_lanes; lanes *= 2) {
      for (int threads = threads_side_by_side; threads <= max_tile_threads;
           threads += threads_side_by_side) {
        const Plan plan = plan_tiles(inputs, generations, {rows, lanes, threads});
        if (plan.cycles < best.cycles) best = plan;
      }
    }
  }
  const bool strips_fit = generations == inputs.depth && suits_strips(inputs.size);
  return strips_fit ? cheaper(best, plan_strips(inputs)) : best;
}

Plan plan_best_pass(const PlanInputs& inputs, int max_generations) {
  if (inputs.force_strips && suits_strips(inputs.size) && inputs.depth <= max_generations) {
    return plan_strips(inputs);
  }
  Plan best = plan_pass(inputs, std::min(inputs.depth, max_generations));
  for (int generations = 2; generations <= max_generations; ++generations) {
    best = cheaper(best, plan_pass(inputs, generations));
  }
  return best;
}

}  // namespace warplife::gpu
