// Solution 4: several generations a launch.
//
// A bit cannot shrink, so do more with it while it is in a register. The strip of exercise 3
// becomes a pipeline, with a stage for each generation. A stage keeps the last two rows that it was
// fed. Fed a third, it hands the middle one on to the next stage, a generation older.
//
// The price is a deeper halo: what a strip does not know spreads inward by a cell a generation. The
// 128 cells of a halo lane are plenty, but a strip must start early and end late.
//
// What limits it now is logic: about 15 instructions for 32 cells, where `fused` needs 8.
constexpr int depth = 4;
constexpr int strip_rows = 128;
constexpr auto shape = Life::Shape()
                           .block(32, 4)
                           .cells_per_thread(128, strip_rows)
                           .halo_threads(1, 0)
                           .generations_per_launch(depth);

// 32 numbers from 0 to 3, in binary: bit b of each word belongs to number b.
struct Sum {
  uint32_t ones;
  uint32_t twos;
};

__device__ Sum add(uint32_t a, uint32_t b, uint32_t c) {
  return {a ^ b ^ c, (a & b) | (a & c) | (b & c)};
}

// Each cell plus the two beside it. A funnel shift moves a word, and fills the gap from another.
__device__ Sum row_sum(uint32_t west, uint32_t cells, uint32_t east) {
  return add(__funnelshift_l(west, cells, 1), cells, __funnelshift_r(cells, east, 1));
}

// A thread's 128 cells of a row. Their sums serve three rows' next states, and are made once.
struct Row {
  Life::Words<4> cells;
  Sum sums[4];
};

__device__ Row summed(Life::Words<4> cells) {
  const uint32_t west = __shfl_up_sync(0xFFFFFFFF, cells[3], 1);
  const uint32_t east = __shfl_down_sync(0xFFFFFFFF, cells[0], 1);
  return {cells,
          {row_sum(west, cells[0], cells[1]), row_sum(cells[0], cells[1], cells[2]),
           row_sum(cells[1], cells[2], cells[3]), row_sum(cells[2], cells[3], east)}};
}

template <bool conway>
__device__ Life::Words<4> next_cells(const Life::Bits<shape>& life, const Row& above,
                                     const Row& row, const Row& below) {
  Life::Words<4> next;
  for (int i = 0; i < 4; ++i) {
    const Sum low = add(above.sums[i].ones, row.sums[i].ones, below.sums[i].ones);
    const Sum high = add(above.sums[i].twos, row.sums[i].twos, below.sums[i].twos);
    if constexpr (conway) {
      // A cell lives if its total is 3, or if it is 4 and the cell lives now.
      constexpr unsigned a = 0xF0, b = 0xCC, c = 0xAA;
      constexpr unsigned one_pair = (a ^ b) & ~c;
      constexpr unsigned two_pairs = (a ^ c) & (b ^ c);
      constexpr unsigned choice = (a & b) | (~a & c);
      const uint32_t two_or_three = Life::gate<one_pair>(low.twos, high.ones, high.twos);
      const uint32_t four_or_five = Life::gate<two_pairs>(low.twos, high.ones, high.twos);
      next[i] = Life::gate<choice>(low.ones, two_or_three, four_or_five & row.cells[i]);
      continue;
    }
    const uint32_t carry = low.twos & high.ones;
    next[i] = life.rule_by_total(row.cells[i], low.ones, low.twos ^ high.ones, high.twos ^ carry,
                                 high.twos & carry);
  }
  return next;
}

template <int stages, bool conway>
__device__ void walk_strip(const Life::Bits<shape>& life) {
  const int x = life.x();
  const int top = life.y();
  const int bottom = min(top + strip_rows, life.height);
  const int halo = stages;

  Row above[stages] = {};
  Row row[stages] = {};
  Life::Words<4> arriving = life.load<4>(x, top - halo);
#pragma unroll 2  // A stage's two rows then swap registers, and need not be copied.
  for (int y = top - halo; y < bottom + halo; ++y) {
    Life::Words<4> cells = arriving;
    arriving = life.load<4>(x, y + 1);  // It travels while the stages work.

#pragma unroll
    for (int stage = 0; stage < stages; ++stage) {
      const Row below = summed(cells);
      cells = next_cells<conway>(life, above[stage], row[stage], below);
      above[stage] = row[stage];
      row[stage] = below;
      for (int i = 0; i < 4; ++i) {
        cells[i] &= life.column_mask(x + 32 * i) & life.row_mask(y - stage - 1);
      }
    }
    const int finished = y - stages;
    if (finished >= top && !life.in_halo()) life.store(x, finished, cells);
  }
}

// Three blocks must fit a multiprocessor, so that one computes while another waits.
__global__ void __launch_bounds__(128, 3) step(Life::Bits<shape> life) {
  if (life.y() >= life.height) return;
  // A count that is no multiple of `depth` ends in single generations.
  if (life.generations == 1) {
    walk_strip<1, false>(life);
  } else if (life.is_conway()) {
    walk_strip<depth, true>(life);
  } else {
    walk_strip<depth, false>(life);
  }
}
