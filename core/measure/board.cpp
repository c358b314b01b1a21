#include "core/measure/board.hpp"

#include <algorithm>
#include <bit>

#include "core/life/dense/growth.hpp"

namespace warplife::measure {

BoardSpec compared_board(const World& world, const Box& live) {
  BoardSpec spec = world.spec();
  if (world.area().empty()) {
    const Box needed = roomy_board(live);
    if (!over_max_side(needed)) spec.size = size_of(needed);
  }
  return spec;
}

Size part_of(Size board, int64_t cells) {
  if (cells >= board.cells()) return board;
  const int bits = std::bit_width(static_cast<uint64_t>(cells)) - 1;
  const int64_t area = int64_t{1} << bits;
  const int64_t width = std::min(board.width, int64_t{1} << ((bits + 1) / 2));
  const int64_t height = std::min(board.height, area / width);
  return {std::min(board.width, area / height), height};
}

Box middle_of(const Box& area, Size part) {
  return box_at({area.x + (area.width - part.width) / 2, area.y + (area.height - part.height) / 2},
                part);
}

}  // namespace warplife::measure
