#include "core/measure/reference.hpp"

#include <algorithm>
#include <array>

#include "core/base/bits.hpp"

namespace warplife::measure {
namespace {

// Each row has its leftmost cell in bit 0, which is the reverse of Rule's order.
unsigned rule_index(uint64_t above, uint64_t level, uint64_t below) {
  constexpr std::array<unsigned, 8> reversed = {0, 4, 2, 6, 1, 5, 3, 7};
  return reversed[above & 7] << 6 | reversed[level & 7] << 3 | reversed[below & 7];
}

// The cells inside a frame, one cell wide, of what lies beyond their edges.
Bitmap framed(const Bitmap& cells, Edges edges) {
  const auto [width, height] = cells.size();
  Bitmap frame({width + 2, height + 2});
  frame.paste({1, 1}, cells);
  if (edges == Edges::dead) return frame;
  const bool wraps = edges == Edges::torus;
  for (int64_t y = 1; y <= height; ++y) {
    frame.set({0, y}, frame.get({wraps ? width : 1, y}));
    frame.set({width + 1, y}, frame.get({wraps ? 1 : width, y}));
  }
  std::ranges::copy(frame.row(wraps ? height : 1), frame.row(0).begin());
  std::ranges::copy(frame.row(wraps ? 1 : height), frame.row(height + 1).begin());
  return frame;
}

}  // namespace

Reference::Reference(const Rule& rule, Edges edges) : edges_(edges), quartets_(1 << 18) {
  for (unsigned rows = 0; rows < quartets_.size(); ++rows) {
    for (int x = 0; x < 4; ++x) {
      quartets_[rows] |= rule.next(rule_index(rows >> x, rows >> (6 + x), rows >> (12 + x))) << x;
    }
  }
}

Bitmap Reference::next(const Bitmap& cells) const {
  const auto [width, height] = cells.size();
  const Bitmap frame = framed(cells, edges_);
  Bitmap result(cells.size());
  for (int64_t y = 0; y < height; ++y) {
    for (int64_t x = 0; x < width; x += 32) {
      uint64_t above = frame.cells(x, y);
      uint64_t level = frame.cells(x, y + 1);
      uint64_t below = frame.cells(x, y + 2);
      uint64_t alive = 0;
      for (int bit = 0; bit < 32; bit += 4, above >>= 4, level >>= 4, below >>= 4) {
        alive |= uint64_t{quartets_[(above & 63) | (level & 63) << 6 | (below & 63) << 12]} << bit;
      }
      result.row(y)[x / 64] |= (alive & low_bits<uint64_t>(width - x)) << (x % 64);
    }
  }
  return result;
}

unsigned Reference::neighbourhood(const Bitmap& cells, Point cell) const {
  const Bitmap frame = framed(cells, edges_);
  const auto [x, y] = cell;
  return rule_index(frame.cells(x, y), frame.cells(x, y + 1), frame.cells(x, y + 2));
}

}  // namespace warplife::measure
