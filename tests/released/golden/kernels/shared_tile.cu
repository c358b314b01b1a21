// The textbook use of shared memory: a block loads its cells and a ring around them once, and each
// thread reads its nine from there. Race it against starter.cu, and then against `tiled`, which
// adds wide loads to the same idea.
__global__ void step(Life life) {
  constexpr int columns = BLOCK_X + 2;
  constexpr int rows = BLOCK_Y + 2;
  __shared__ unsigned char tile[rows][columns];

  // The tile has more cells than the block has threads, so some load two.
  for (int i = threadIdx.y * BLOCK_X + threadIdx.x; i < rows * columns; i += BLOCK_X * BLOCK_Y) {
    const int row = i / columns;
    const int column = i % columns;
    tile[row][column] = life.alive(life.block_x() + column - 1, life.block_y() + row - 1);
  }
  __syncthreads();  // Every thread must get here, so none may return early.

  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int state = tile[y + 1][x + 1];
  int total = 0;
  for (int dy = 0; dy < 3; ++dy) {
    for (int dx = 0; dx < 3; ++dx) total += tile[y + dy][x + dx];
  }
  life.set(life.block_x() + x, life.block_y() + y, life.rule(state, total - state));
}
