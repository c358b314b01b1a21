// Exercise 1: wide loads.
//
// The starter spends dozens of instructions on each cell, most of them on finding and loading its
// neighbours. Here a thread takes 16 cells of a row, which is one load of four 32-bit words. A sum
// of nine cells fits in a byte, so one addition of two words adds four pairs of cells.
//
// YOUR TURN: fill in the two gaps below. Until then, the Your kernels panel marks the wrong cells.
constexpr auto shape = Life::Shape().block(32, 8).cells_per_thread(16, 1);

__global__ void step(Life::Bytes<shape> life) {
  const int x = life.x();
  const int y = life.y();

  // A word is four cells, with the leftmost in its lowest byte. load() minds the border.
  const Life::Words<4> above = life.load<4>(x, y - 1);
  const Life::Words<4> cells = life.load<4>(x, y);
  const Life::Words<4> below = life.load<4>(x, y + 1);

  // Each byte is the sum of a column of three. The first and last words are the neighbours'.
  uint32_t columns[6] = {};
  for (int i = 0; i < 4; ++i) columns[i + 1] = above[i] + cells[i] + below[i];
  // YOUR TURN, second: sum columns[0] and columns[5]. life.word(x, y) loads the four cells from x.

  Life::Words<4> next = {};
  for (int i = 0; i < 4; ++i) {
    // YOUR TURN, first: shift columns[i + 1] a byte each way, so that each cell's byte holds the
    // column left or right of it. The byte that comes in is from columns[i] or columns[i + 2].
    const uint32_t left = 0;
    const uint32_t right = 0;
    const uint32_t neighbours = left + columns[i + 1] + right - cells[i];
    for (int bit = 0; bit < 32; bit += 8) {
      next[i] |= life.rule(cells[i] >> bit & 1, neighbours >> bit & 0xFF) << bit;
    }
  }
  life.store(x, y, next);
}
