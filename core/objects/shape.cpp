#include "core/objects/shape.hpp"

#include <bit>

namespace warplife::objects {

void sort(Shape& cells) {
  std::ranges::sort(cells, [](const Cell& a, const Cell& b) { return reads_before(a.at, b.at); });
}

Rect bounds(const Shape& shape) {
  if (shape.empty()) return {};
  int64_t left = shape.front().at.x;
  int64_t right = left;
  for (const Cell& cell : shape) {
    left = std::min(left, cell.at.x);
    right = std::max(right, cell.at.x);
  }
  return {left, shape.front().at.y, right - left + 1, shape.back().at.y - shape.front().at.y + 1};
}

Shape moved(Shape shape, Point by) {
  for (Cell& cell : shape) cell.at = cell.at + by;
  return shape;
}

Shape shape_of(const Bitmap& bitmap) {
  Shape shape;
  const Bitmap occupied = bitmap.occupied();
  for (int64_t y = 0; y < bitmap.size().height; ++y) {
    for (int64_t x = 0; x < bitmap.size().width; x += 64) {
      for (uint64_t word = occupied.row(y)[x / 64]; word != 0; word &= word - 1) {
        const Point at{x + std::countr_zero(word), y};
        shape.push_back({at, static_cast<uint8_t>(bitmap.state(at))});
      }
    }
  }
  return shape;
}

Bitmap bitmap_of(const Shape& shape, int planes) {
  const Rect box = bounds(shape);
  Bitmap bitmap(box.size(), planes);
  for (const Cell& cell : shape) bitmap.set_state(cell.at - box.corner(), cell.state);
  return bitmap;
}

size_t Hash::operator()(const Shape& shape) const {
  uint64_t hash = 0;
  for (const Cell& cell : shape) hash = std::rotl(hash * 31, 17) + (*this)(cell.at) + cell.state;
  return hash;
}

}  // namespace warplife::objects
