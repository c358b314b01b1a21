// The choice between the two kernels, and their launch shapes, from a model of their cost.
#pragma once

#include <variant>

#include "core/base/geometry.hpp"
#include "gpu/kernels/fused/jobs.hpp"

namespace warplife::gpu {

// What a plan needs to know of the card and of the rule's circuit.
struct PlanInputs {
  Size size;
  int multiprocessors = 0;
  double gates = 0;           // For each word of cells.
  int depth = 0;              // Of the circuit's pipeline.
  bool force_strips = false;  // Wherever they are possible, whatever they cost.
  TileKinds tile_kinds;
};

struct StripPlan {
  int band_rows = 0;
};

struct TilePlan {
  int rows_per_thread = 0;
  int lanes = 0;
  int threads = 0;
  int tiles_across = 0;

  int kept_rows(int generations) const {
    return threads / lanes * rows_per_thread - 2 * generations;
  }
};

// One pass over the board.
struct Plan {
  std::variant<StripPlan, TilePlan> shape;
  int generations = 0;
  int pieces = 0;     // Bands or tiles.
  double cycles = 0;  // As modelled.

  int launches() const;
  int pieces_per_launch() const { return static_cast<int>(divide_up(pieces, launches())); }
};

// Of a launch of strips.
int64_t strip_blocks(int width, int bands);

// The logic instructions of a pass, for every thread that it launches.
double operations_issued(const PlanInputs& inputs, const Plan& plan);

// The turns of the L1 cache that tiles take to trade borders. Strips take too few to matter.
double cache_turns(const PlanInputs& inputs, const Plan& plan);

// Whether a board is large enough for strips, and so may need memory for their seams.
bool suits_strips(Size size);

// As many bands as fill every multiprocessor a whole number of times.
Plan plan_strips(const PlanInputs& inputs);

// The cheapest way to advance exactly this many generations in one pass.
Plan plan_pass(const PlanInputs& inputs, int generations);

// The pass with the lowest cost for each generation, of at most this many.
Plan plan_best_pass(const PlanInputs& inputs, int max_generations);

}  // namespace warplife::gpu
