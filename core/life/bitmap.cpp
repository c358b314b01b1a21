#include "core/life/bitmap.hpp"

#include <array>
#include <bit>

#include "core/base/bits.hpp"
#include "core/base/host_memory.hpp"

namespace warplife {
namespace {

// Replaces the cells of `area` word by word with next(old word, its first cell).
template <typename Next>
void update(Bitmap& bitmap, Rect area, Next next) {
  area = intersection(area, whole(bitmap.size()));
  for (int64_t y = area.y; y < area.bottom(); ++y) {
    const std::span<uint64_t> row = bitmap.row(y);
    for (int64_t x = area.x / 64 * 64; x < area.right(); x += 64) {
      const auto inside = bit_range<uint64_t>(area.x - x, area.right() - x);
      uint64_t& word = row[x / 64];
      word = (word & ~inside) | (next(word, Point{x, y}) & inside);
    }
  }
}

uint64_t blended(uint64_t old, uint64_t added, Blend blend) {
  if (blend == Blend::add) return old | added;
  if (blend == Blend::toggle) return old ^ added;
  return blend == Blend::erase ? old & ~added : added;
}

// Swaps the off-diagonal quarters of the tile, then of each quarter, and so on down to bits.
void transpose_tile(std::array<uint64_t, 64>& rows) {
  uint64_t left_halves = 0xFFFFFFFF;
  for (int half = 32; half > 0; half /= 2, left_halves ^= left_halves << half) {
    for (int y = 0; y < 64; y = (y + half + 1) & ~half) {
      const uint64_t differing = (rows[y] >> half ^ rows[y + half]) & left_halves;
      rows[y] ^= differing << half;
      rows[y + half] ^= differing;
    }
  }
}

// Transposes, reading the source's rows and writing the result's in either direction.
Bitmap transposed(const Bitmap& source, bool read_upward, bool write_upward) {
  const auto [width, height] = source.size();
  Bitmap result({height, width});
  for (int64_t top = 0; top < height; top += 64) {
    for (int64_t left = 0; left < width; left += 64) {
      std::array<uint64_t, 64> tile{};
      for (int64_t y = top; y < std::min(top + 64, height); ++y) {
        tile[y - top] = source.row(read_upward ? height - 1 - y : y)[left / 64];
      }
      transpose_tile(tile);
      for (int64_t x = left; x < std::min(left + 64, width); ++x) {
        result.row(write_upward ? width - 1 - x : x)[top / 64] = tile[x - left];
      }
    }
  }
  return result;
}

}  // namespace

Bitmap::Bitmap(Size size) : size_(size), words_per_row_(divide_up(size.width, 64)) {
  // Reserved but not yet touched, which is when the kernel can still use huge pages.
  words_.reserve(words_per_row_ * size.height);
  prefer_huge_pages(words_.data(), bytes_for(size));
  words_.resize(words_per_row_ * size.height);
}

void Bitmap::set(Point cell, bool alive) {
  const uint64_t bit = uint64_t{1} << (cell.x % 64);
  uint64_t& word = row(cell.y)[cell.x / 64];
  word = alive ? word | bit : word & ~bit;
}

uint64_t Bitmap::cells(int64_t x, int64_t y) const {
  return cells_from(x, [this, y](int64_t index) -> uint64_t {
    return index >= 0 && index < words_per_row_ ? row(y)[index] : 0;
  });
}

void Bitmap::fill(Rect area, Soup soup) {
  const SoupGenerator generator(soup);
  update(*this, area,
         [&](uint64_t, Point at) { return generator.cells(at.x - area.x, at.y - area.y); });
}

void Bitmap::paste(Point corner, const Bitmap& source, Blend blend) {
  update(*this, rect_at(corner, source.size()), [&](uint64_t old, Point at) {
    return blended(old, source.cells(at.x - corner.x, at.y - corner.y), blend);
  });
}

Bitmap Bitmap::crop(Rect area) const {
  Bitmap part(area.size());
  part.paste(-area.corner(), *this);
  return part;
}

Bitmap Bitmap::turned(Turn turn) const {
  if (swaps_axes(turn)) {
    return transposed(*this, turn == Turn::clockwise, turn == Turn::anticlockwise);
  }
  if (turn == Turn::flip_x) return turned(Turn::transpose).turned(Turn::clockwise);
  Bitmap result(size_);
  for (int64_t y = 0; y < size_.height; ++y) {
    std::ranges::copy(row(y), result.row(size_.height - 1 - y).begin());
  }
  return result;
}

Census Bitmap::census() const {
  Census total;
  for (int64_t y = 0; y < size_.height; ++y) {
    std::span<const uint64_t> live = row(y);
    while (!live.empty() && live.back() == 0) live = live.first(live.size() - 1);
    if (live.empty()) continue;
    const int64_t right = 64 * std::ssize(live) - std::countl_zero(live.back());
    int64_t left = 0;
    for (; live.front() == 0; left += 64) live = live.subspan(1);
    left += std::countr_zero(live.front());
    for (const uint64_t word : live) total.population += std::popcount(word);
    total.bounds = enclosing(total.bounds, {left, y, right - left, 1});
  }
  return total;
}

}  // namespace warplife
