// Counting a board's live cells and finding their bounds.
#include <climits>

#include "gpu/board/access.cuh"
#include "gpu/board/operations.hpp"
#include "gpu/board/tally.cuh"

namespace warplife::gpu {
namespace {

// Enough to make the five atomics of each warp rare, on boards large enough for that to matter.
constexpr int rows_per_thread(const Board& board) { return board.height < 8192 ? 16 : 128; }

// What one thread finds in a column of groups, from row `top` down.
template <bool several_planes>
__device__ Tally tally_column(const Board& board, int column, int top) {
  Tally tally{0, INT_MAX, INT_MAX, 0, 0};
  const Group on_board = cells_on_board(board, column);
  Group seen = {};
  const int end = min(top + rows_per_thread(board), board.height);
#pragma unroll 4
  for (int y = top; y < end; ++y) {
    const Group group = load_occupied<several_planes>(board, column, y) & on_board;
    const int count = population(group);
    for (int j = 0; j < group_words; ++j) seen.word[j] |= group.word[j];
    tally.population += count;
    if (count > 0) {
      tally.top = min(tally.top, y);
      tally.bottom = y + 1;
    }
  }
  for (int j = 0; j < group_words; ++j) {
    if (seen.word[j] == 0) continue;
    const int x = column * group_cells + j;
    tally.left = min(tally.left, x + 4 * (__ffs(seen.word[j]) - 1));
    tally.right = max(tally.right, x + 4 * (31 - __clz(seen.word[j])) + 1);
  }
  return tally;
}

template <bool several_planes>
__global__ void tally_groups(const Board board, Tally* total) {
  const int columns = groups_across(board.width);
  Tally own = tally_column<several_planes>(board, linear_thread() % columns,
                                           linear_thread() / columns * rows_per_thread(board));
  add_up(own, total);
}

}  // namespace

void tally_cells(const Board& board, Tally* tally, cudaStream_t stream) {
  const int64_t threads =
      groups_across(board.width) * divide_up(board.height, rows_per_thread(board));
  launch(board.planes > 1 ? tally_groups<true> : tally_groups<false>, linear(threads, stream),
         board, tally);
}

}  // namespace warplife::gpu
