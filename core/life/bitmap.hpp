// A rectangle of cells at one bit each: what engines, files and tools exchange.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/geometry.hpp"
#include "core/life/soup.hpp"

namespace warplife {

// How new cells land on old ones. With more than two states, `add` and `erase` replace or kill the
// cells under those that are not dead, and `toggle` works on each plane alone.
enum class Blend { copy, add, toggle, erase };

constexpr uint64_t blended(uint64_t old, uint64_t added, Blend blend) {
  if (blend == Blend::add) return old | added;
  if (blend == Blend::toggle) return old ^ added;
  return blend == Blend::erase ? old & ~added : added;
}

struct LiveCells {
  int64_t population = 0;
  Rect bounds;  // Of the live cells; Rect{} if there are none.

  bool operator==(const LiveCells&) const = default;
};

// Bit i of a row's word w is cell 64w + i. Bits past the width are zero, and whoever writes
// through row() or words() keeps them so. Plane p holds bit p of each cell's state, and follows all
// the rows of the plane before it; two states take one plane.
class Bitmap {
 public:
  Bitmap() = default;
  explicit Bitmap(Size size, int planes = 1);  // All dead.

  static uint64_t bytes_for(Size size) { return divide_up(size.width, 64) * 8 * size.height; }

  Size size() const { return size_; }
  int planes() const { return planes_; }
  int64_t words_per_row() const { return words_per_row_; }
  std::span<uint64_t> words() { return words_; }
  std::span<const uint64_t> words() const { return words_; }
  std::span<uint64_t> row(int64_t y, int plane = 0) {
    return words().subspan((plane * size_.height + y) * words_per_row_, words_per_row_);
  }
  std::span<const uint64_t> row(int64_t y, int plane = 0) const {
    return words().subspan((plane * size_.height + y) * words_per_row_, words_per_row_);
  }

  // The lowest plane.
  bool get(Point cell) const { return (row(cell.y)[cell.x / 64] >> (cell.x % 64) & 1) != 0; }
  void set(Point cell, bool alive = true) { set_state(cell, alive ? 1 : 0); }

  int state(Point cell) const {
    int state = 0;
    for (int plane = 0; plane < planes_; ++plane) {
      state |= static_cast<int>(row(cell.y, plane)[cell.x / 64] >> (cell.x % 64) & 1) << plane;
    }
    return state;
  }
  void set_state(Point cell, int state);  // Below 2^planes().

  // A row, at a byte a cell.
  void read_states(int64_t y, std::span<uint8_t> states) const;
  void write_states(int64_t y, std::span<const uint8_t> states);

  // The 64 cells from (x, y) in one plane. Those left or right of the bitmap are dead.
  uint64_t cells(int64_t x, int64_t y, int plane = 0) const;

  // These ignore what falls outside the bitmap; crop reads it as dead.
  void fill(Rect area, Soup soup, int states = 2);  // As Rule::soup_states.
  void paste(Point corner, const Bitmap& source, Blend blend = Blend::copy);  // Of no more planes.
  Bitmap crop(Rect area) const;

  Bitmap plane(int index) const;
  Bitmap occupied() const;  // One plane, set wherever a cell is not dead.
  Bitmap turned(Turn turn) const;
  LiveCells live_cells() const;

  bool operator==(const Bitmap&) const = default;

 private:
  Size size_;
  int planes_ = 1;
  int64_t words_per_row_ = 0;
  std::vector<uint64_t> words_;
};

}  // namespace warplife
