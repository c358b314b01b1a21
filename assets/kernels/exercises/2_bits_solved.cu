// Solution 2: a bit for each cell.
//
// When bytes are the limit, move fewer. Here a word holds 32 cells, with the leftmost in bit 0.
// There is no room in a bit for a sum, so each binary digit of the sums gets a word of its own, and
// logic instructions do the adding, for 32 cells at once.
//
// What limits it now is instructions again: nine loads, and the border minded for each, to a word.
constexpr auto shape = Life::Shape().block(32, 8).cells_per_thread(32, 1);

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

__global__ void step(Life::Bits<shape> life) {
  const int x = life.x();
  const int y = life.y();

  // word() minds the border, even where that falls inside a word.
  Sum rows[3];
  for (int i = 0; i < 3; ++i) {
    const int row = y + i - 1;
    rows[i] = row_sum(life.word(x - 32, row), life.word(x, row), life.word(x + 32, row));
  }

  // The total of nine cells is low.ones + 2 * (low.twos + high.ones) + 4 * high.twos.
  const Sum low = add(rows[0].ones, rows[1].ones, rows[2].ones);
  const Sum high = add(rows[0].twos, rows[1].twos, rows[2].twos);
  const uint32_t carry = low.twos & high.ones;
  const uint32_t twos = low.twos ^ high.ones;
  const uint32_t fours = high.twos ^ carry;
  const uint32_t eights = high.twos & carry;
  life.set_word(x, y, life.rule_by_total(life.word(x, y), low.ones, twos, fours, eights));
}
