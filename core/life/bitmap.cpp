#include "core/life/bitmap.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "core/base/bits.hpp"
#include "core/base/host_memory.hpp"

namespace warplife {
namespace {

// Replaces the cells of `area` word by word with next(old word, its first cell).
template <typename Next>
void update(Bitmap& bitmap, int plane, Rect area, Next next) {
  area = intersection(area, whole(bitmap.size()));
  for (int64_t y = area.y; y < area.bottom(); ++y) {
    const std::span<uint64_t> row = bitmap.row(y, plane);
    for (int64_t x = area.x / 64 * 64; x < area.right(); x += 64) {
      const auto inside = bit_range<uint64_t>(area.x - x, area.right() - x);
      uint64_t& word = row[x / 64];
      word = (word & ~inside) | (next(word, Point{x, y}) & inside);
    }
  }
}

// The 64 cells from (x, y) that are set in any plane.
uint64_t not_dead(const Bitmap& bitmap, int64_t x, int64_t y) {
  uint64_t any = 0;
  for (int plane = 0; plane < bitmap.planes(); ++plane) any |= bitmap.cells(x, y, plane);
  return any;
}

static_assert(std::endian::native == std::endian::little);
constexpr uint64_t each_byte = 0x0101010101010101;

// Eight bits, each as the lowest of a byte: copy them to every byte, keep one in each, and carry it
// up to the top.
uint64_t bits_to_bytes(uint64_t bits) {
  return ((bits * each_byte & 0x8040201008040201) + 0x7F * each_byte) >> 7 & each_byte;
}

// The reverse. The product adds each byte's bit into its place in the top byte.
uint64_t bytes_to_bits(uint64_t bytes) { return (bytes & each_byte) * 0x0102040810204080 >> 56; }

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
void transpose(const Bitmap& source, int plane, bool read_upward, bool write_upward,
               Bitmap& result) {
  const auto [width, height] = source.size();
  for (int64_t top = 0; top < height; top += 64) {
    for (int64_t left = 0; left < width; left += 64) {
      std::array<uint64_t, 64> tile{};
      for (int64_t y = top; y < std::min(top + 64, height); ++y) {
        tile[y - top] = source.row(read_upward ? height - 1 - y : y, plane)[left / 64];
      }
      transpose_tile(tile);
      for (int64_t x = left; x < std::min(left + 64, width); ++x) {
        result.row(write_upward ? width - 1 - x : x, plane)[top / 64] = tile[x - left];
      }
    }
  }
}

}  // namespace

Bitmap::Bitmap(Size size, int planes)
    : size_(size), planes_(planes), words_per_row_(divide_up(size.width, 64)) {
  // Reserved but not yet touched, which is when the kernel can still use huge pages.
  words_.reserve(words_per_row_ * size.height * planes);
  prefer_huge_pages(words_.data(), bytes_for(size) * planes);
  words_.resize(words_per_row_ * size.height * planes);
}

void Bitmap::set_state(Point cell, int state) {
  const uint64_t bit = uint64_t{1} << (cell.x % 64);
  for (int plane = 0; plane < planes_; ++plane) {
    uint64_t& word = row(cell.y, plane)[cell.x / 64];
    word = (state >> plane & 1) != 0 ? word | bit : word & ~bit;
  }
}

uint64_t Bitmap::cells(int64_t x, int64_t y, int plane) const {
  return cells_from(x, [&](int64_t index) -> uint64_t {
    return index >= 0 && index < words_per_row_ ? row(y, plane)[index] : 0;
  });
}

void Bitmap::read_states(int64_t y, std::span<uint8_t> states) const {
  for (int64_t x = 0; x < size_.width; x += 8) {
    uint64_t bytes = 0;
    for (int plane = 0; plane < planes_; ++plane) {
      bytes |= bits_to_bytes(row(y, plane)[x / 64] >> (x % 64) & 255) << plane;
    }
    std::memcpy(&states[x], &bytes, std::min<int64_t>(8, size_.width - x));
  }
}

void Bitmap::write_states(int64_t y, std::span<const uint8_t> states) {
  for (int plane = 0; plane < planes_; ++plane) std::ranges::fill(row(y, plane), 0);
  for (int64_t x = 0; x < size_.width; x += 8) {
    uint64_t bytes = 0;
    std::memcpy(&bytes, &states[x], std::min<int64_t>(8, size_.width - x));
    for (int plane = 0; plane < planes_; ++plane) {
      row(y, plane)[x / 64] |= bytes_to_bits(bytes >> plane) << (x % 64);
    }
  }
}

void Bitmap::fill(Rect area, Soup soup, int states) {
  const SoupGenerator generator(soup);
  for (int plane = 0; plane < planes_; ++plane) {
    update(*this, plane, area, [&](uint64_t, Point at) -> uint64_t {
      const auto [x, y] = at - area.corner();
      if (states == 2) return plane == 0 ? generator.cells(x, y) : 0;
      uint64_t word = 0;
      for (uint64_t live = generator.cells(x, y); live != 0; live &= live - 1) {
        const int bit = std::countr_zero(live);
        word |= static_cast<uint64_t>(generator.state(x + bit, y, states) >> plane & 1) << bit;
      }
      return word;
    });
  }
}

void Bitmap::paste(Point corner, const Bitmap& source, Blend blend) {
  const Rect area = rect_at(corner, source.size());
  if (planes_ == 1) {
    return update(*this, 0, area, [&](uint64_t old, Point at) {
      return blended(old, source.cells(at.x - corner.x, at.y - corner.y), blend);
    });
  }
  for (int plane = 0; plane < planes_; ++plane) {
    update(*this, plane, area, [&](uint64_t old, Point at) {
      const auto [x, y] = at - corner;
      if (blend == Blend::add || blend == Blend::erase) old &= ~not_dead(source, x, y);
      return blended(old, plane < source.planes_ ? source.cells(x, y, plane) : 0, blend);
    });
  }
}

Bitmap Bitmap::crop(Rect area) const {
  Bitmap part(area.size(), planes_);
  part.paste(-area.corner(), *this);
  return part;
}

Bitmap Bitmap::plane(int index) const {
  Bitmap one(size_);
  std::ranges::copy(words().subspan(index * one.words_.size(), one.words_.size()),
                    one.words_.begin());
  return one;
}

Bitmap Bitmap::occupied() const {
  Bitmap any(size_);
  for (auto word = words_.begin(); word != words_.end();) {
    for (uint64_t& united : any.words_) united |= *word++;
  }
  return any;
}

Bitmap Bitmap::turned(Turn turn) const {
  if (turn == Turn::flip_x) return turned(Turn::transpose).turned(Turn::clockwise);
  Bitmap result(warplife::turned(size_, turn), planes_);
  for (int plane = 0; plane < planes_; ++plane) {
    if (swaps_axes(turn)) {
      transpose(*this, plane, turn == Turn::clockwise, turn == Turn::anticlockwise, result);
      continue;
    }
    for (int64_t y = 0; y < size_.height; ++y) {
      std::ranges::copy(row(y, plane), result.row(size_.height - 1 - y, plane).begin());
    }
  }
  return result;
}

LiveCells Bitmap::live_cells() const {
  if (planes_ > 1) return occupied().live_cells();
  LiveCells total;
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
