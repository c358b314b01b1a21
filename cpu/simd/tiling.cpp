#include "cpu/simd/tiling.hpp"

#include <algorithm>
#include <bit>

namespace warplife::cpu::simd {
namespace {

// The height of tile, up to `tallest`, for which rows_for() is least.
int64_t best_height(int64_t tallest, auto rows_for) {
  int64_t best = block_rows;
  for (int64_t height = best; height <= tallest; height += block_rows) {
    if (rows_for(height) < rows_for(best)) best = height;
  }
  return best;
}

}  // namespace

int Stack::columns_in_use() const {
  const int64_t widest = std::ranges::max(tiles, {}, &Rect::width).width;
  return static_cast<int>(std::min<int64_t>(widest + 2 * shape.margin, sheet_span));
}

// The widest tiles that the board fills, and then narrower ones for what is left.
std::vector<Tiling::Part> Tiling::parts_of(Size board, Edges edges) {
  for (int count = 1; count <= sheets && edges == Edges::torus; count *= 2) {
    if (board.width == count * sheet_span) return {{whole(board), {.sheets = count, .margin = 0}}};
  }
  std::vector<Part> parts;
  for (int64_t x = 0; x < board.width; x = parts.back().area.right()) {
    const int64_t rest = board.width - x;
    if (rest <= 2 * TileShape().width()) {  // Joining sheets would cost time, and save no halo.
      parts.push_back({{x, 0, rest, board.height}});
      break;
    }
    const auto wanted = static_cast<uint64_t>(divide_up(rest + 2 * halo, sheet_span));
    const TileShape shape{.sheets =
                              static_cast<int>(std::bit_floor(std::min<uint64_t>(wanted, sheets)))};
    const int64_t width = rest < shape.width() ? rest : rest - rest % shape.width();
    parts.push_back({{x, 0, width, board.height}, shape});
  }
  return parts;
}

// Tall tiles spend less on halos, and short ones fill stacks and threads more evenly.
Tiling::Tiling(Size board, Edges edges, int threads) : parts_(parts_of(board, edges)) {
  if (threads == 1) {
    for (Part& part : parts_) {
      part.tile_height = best_height(4096, [=](int64_t height) {
        const Part tried{part.area, part.shape, height};
        return tried.stacks() * tried.rows_of_stack();
      });
    }
    return;
  }
  // Stacks that take equally long share out best. A thread that is held up must not leave the
  // others idle for long.
  const auto set_height = [&](int64_t height) {
    for (Part& part : parts_) part.tile_height = height;
    return divide_up(stacks(), threads) * parts_.front().rows_of_stack();
  };
  set_height(best_height(512, set_height));
}

int64_t Tiling::stacks() const {
  int64_t total = 0;
  for (const Part& part : parts_) total += part.stacks();
  return total;
}

Stack Tiling::stack(int64_t index) const {
  auto part = parts_.begin();
  for (; index >= part->stacks(); ++part) index -= part->stacks();
  const Size size{part->shape.width(), part->tile_height};
  const int64_t first = index * part->shape.per_stack();
  Stack stack{part->shape};
  for (int64_t i = first; i < std::min(first + part->shape.per_stack(), part->tiles()); ++i) {
    const Point corner{part->area.x + i % part->columns() * size.width,
                       i / part->columns() * size.height};
    stack.tiles.push_back(intersection(rect_at(corner, size), part->area));
  }
  return stack;
}

double Tiling::cells_computed() const {
  int64_t rows = 0;
  for (const Part& part : parts_) rows += part.stacks() * part.rows_of_stack();
  return static_cast<double>(rows) * sheets * sheet_span;
}

}  // namespace warplife::cpu::simd
