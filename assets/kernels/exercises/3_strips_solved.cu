// Solution 3: load each word once.
//
// Exercise 2 loads and sums every word nine times. Here a thread walks down a strip 128 cells wide,
// and keeps the last two rows in registers. The words left and right of its own are in the next
// lanes of its warp, and a shuffle fetches them from there.
//
// The first and last lanes have nobody beside them, so they are declared a halo: warps overlap, and
// those two only serve their neighbours.
//
// What limits it now is memory again, as in `packed`: two bits move for each cell.
constexpr int strip_rows = 16;
constexpr auto shape =
    Life::Shape().block(32, 4).cells_per_thread(128, strip_rows).halo_threads(1, 0);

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

__device__ Life::Words<4> next_cells(const Life::Bits<shape>& life, const Row& above,
                                     const Row& row, const Row& below) {
  Life::Words<4> next;
  for (int i = 0; i < 4; ++i) {
    const Sum low = add(above.sums[i].ones, row.sums[i].ones, below.sums[i].ones);
    const Sum high = add(above.sums[i].twos, row.sums[i].twos, below.sums[i].twos);
    const uint32_t carry = low.twos & high.ones;
    next[i] = life.rule_by_total(row.cells[i], low.ones, low.twos ^ high.ones, high.twos ^ carry,
                                 high.twos & carry);
  }
  return next;
}

__global__ void step(Life::Bits<shape> life) {
  const int x = life.x();
  const int top = life.y();
  if (top >= life.height) return;  // A whole warp may leave. Part of one would break the shuffles.

  Row above = summed(life.load<4>(x, top - 1));
  Row row = summed(life.load<4>(x, top));
  for (int y = top; y < top + strip_rows; ++y) {
    const Row below = summed(life.load<4>(x, y + 1));
    const Life::Words<4> next = next_cells(life, above, row, below);
    if (!life.in_halo()) life.store(x, y, next);
    above = row;
    row = below;
  }
}
