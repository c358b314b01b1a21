// A rectangle of cells at one bit each: what engines, files and tools exchange.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/geometry.hpp"
#include "core/life/soup.hpp"

namespace warplife {

// How new cells land on old ones.
enum class Blend { copy, add, toggle, erase };  // new, old | new, old ^ new, old & ~new

struct Census {
  int64_t population = 0;
  Rect bounds;  // Of the live cells; Rect{} if there are none.

  bool operator==(const Census&) const = default;
};

// Bit i of a row's word w is cell 64w + i. Bits past the width are zero, and whoever writes
// through row() or words() keeps them so.
class Bitmap {
 public:
  Bitmap() = default;
  explicit Bitmap(Size size);  // All dead.

  static uint64_t bytes_for(Size size) { return divide_up(size.width, 64) * 8 * size.height; }

  Size size() const { return size_; }
  int64_t words_per_row() const { return words_per_row_; }
  std::span<uint64_t> words() { return words_; }
  std::span<const uint64_t> words() const { return words_; }
  std::span<uint64_t> row(int64_t y) { return words().subspan(y * words_per_row_, words_per_row_); }
  std::span<const uint64_t> row(int64_t y) const {
    return words().subspan(y * words_per_row_, words_per_row_);
  }

  bool get(Point cell) const { return (row(cell.y)[cell.x / 64] >> (cell.x % 64) & 1) != 0; }
  void set(Point cell, bool alive = true);

  // The 64 cells from (x, y). Those left or right of the bitmap are dead.
  uint64_t cells(int64_t x, int64_t y) const;

  // These ignore what falls outside the bitmap; crop reads it as dead.
  void fill(Rect area, Soup soup);
  void paste(Point corner, const Bitmap& source, Blend blend = Blend::copy);
  Bitmap crop(Rect area) const;

  Bitmap turned(Turn turn) const;
  Census census() const;

  bool operator==(const Bitmap&) const = default;

 private:
  Size size_;
  int64_t words_per_row_ = 0;
  std::vector<uint64_t> words_;
};

}  // namespace warplife
