// A kernel to start from. Copy it, then run:  warplife --kernel my_kernel.cu
// Each time you save, warplife compiles it, checks its cells and times it beside the other engines.
//
// `step` runs once a generation, with a thread for each cell, in blocks of BLOCK_X x BLOCK_Y.
//   life.width, life.height           the board
//   life.block_x(), life.block_y()    this block's top-left cell
//   life.alive(x, y)                  1 or 0; one step beyond the border, the edges decide
//   life.rule(state, neighbours)      the next state under the board's rule
//   life.set(x, y, state)             writes the next generation; ignored off the board
//   life.cells, life.next             the raw bytes: cell (x, y) is at y * life.pitch + x
//
// When this is too slow for you, the exercises in Lab > Your kernels lead on from here.
__global__ void step(Life life) {
  const int x = life.block_x() + threadIdx.x;
  const int y = life.block_y() + threadIdx.y;

  // alive() minds the border nine times for every cell. Most cells are nowhere near it...
  int neighbours = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      if (dx != 0 || dy != 0) neighbours += life.alive(x + dx, y + dy);
    }
  }
  life.set(x, y, life.rule(life.alive(x, y), neighbours));
}
