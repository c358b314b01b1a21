// Moving a block of rows between the bitmap and the layout of layout.hpp.
#if defined(WARPLIFE_SIMD_TRANSFER) == defined(HWY_TARGET_TOGGLE)
#ifdef WARPLIFE_SIMD_TRANSFER
#undef WARPLIFE_SIMD_TRANSFER
#else
#define WARPLIFE_SIMD_TRANSFER
#endif

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

#include "core/base/bits.hpp"
#include "cpu/coordinates.hpp"
#include "cpu/simd/border.hpp"
#include "cpu/simd/layout.hpp"
#include "cpu/simd/vector_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace warplife::cpu::simd::HWY_NAMESPACE {

static_assert(std::endian::native == std::endian::little, "a bitmap's words are read as bytes");

template <int distance>
HWY_INLINE void swap_quarters(Vector (&rows)[planes], uint64_t low_halves) {
  const Vector low = repeated(low_halves);
#pragma GCC unroll 8
  for (int row = 0; row < planes; ++row) {
    if ((row & distance) != 0) continue;
    const Vector a = rows[row];
    const Vector b = rows[row + distance];
    rows[row] = select(hn::ShiftLeft<distance>(b), a, low);
    rows[row + distance] = select(b, hn::ShiftRight<distance>(a), low);
  }
}

// The same byte of the eight planes is a square of bits. Transposing it converts either way.
HWY_INLINE void transpose(std::span<Row, block_rows> block) {
  for (Row& row : block) {
    for (int byte = 0; byte < plane_bytes; byte += vector_bytes) {
      Vector square[planes];
      for (int plane = 0; plane < planes; ++plane) square[plane] = load(row.plane(plane) + byte);
      swap_quarters<4>(square, 0x0F0F0F0F0F0F0F0F);
      swap_quarters<2>(square, 0x3333333333333333);
      swap_quarters<1>(square, 0x5555555555555555);
      for (int plane = 0; plane < planes; ++plane) store(square[plane], row.plane(plane) + byte);
    }
  }
}

// A bitmap's row and the byte that holds column x, which may be in the left halo.
HWY_INLINE int64_t byte_offset(const Bitmap& board, int64_t x, int64_t y) {
  return y * board.words_per_row() * 8 + (x >> 3);
}

// One bit of every cell's state. (In this folder, "plane" means a part of a Row.)
HWY_INLINE std::span<const uint8_t> bytes_of(const Bitmap& board, int digit) {
  return {reinterpret_cast<const uint8_t*>(board.row(0, digit).data()),
          static_cast<size_t>(byte_offset(board, 0, board.size().height))};
}

// Reads the tiles' rows from `top` on. A halo that overhangs the side of the board picks up bits of
// another row, which wrap_columns or the ghost lines put right.
HWY_INLINE void read_block(const Bitmap& board, Edges edges, std::span<const Rect> tiles,
                           int64_t top, std::span<Row, block_rows> block, int digit = 0) {
  const uint8_t* bytes = bytes_of(board, digit).data();
  const int64_t size = std::ssize(bytes_of(board, digit));
  const auto [width, height] = board.size();
  for (int tile = 0; tile < std::ssize(tiles); ++tile) {
    const int64_t left = tiles[tile].x - halo;
    const int64_t first_row = tiles[tile].y + top;
    if (first_row > 0 && byte_offset(board, left, first_row + block_rows) + plane_bytes <= size) {
      const uint8_t* from = bytes + byte_offset(board, left, first_row);
      const int64_t pitch = byte_offset(board, 0, 1);
      for (Row& row : block) {
        for (int byte = 0; byte < plane_bytes; byte += vector_bytes) {
          store(load(from + byte), row.plane(tile) + byte);
        }
        from += pitch;
      }
    } else {
      for (int y = 0; y < block_rows; ++y) {
        const int64_t row = source_index(first_row + y, height, edges).value_or(0);
        const int64_t start = byte_offset(board, left, row);
        const int64_t skipped = std::max<int64_t>(-start, 0);
        std::copy(bytes + start + skipped, bytes + std::min(start + plane_bytes, size),
                  block[y].plane(tile) + skipped);
      }
    }
    if (edges != Edges::torus || (left >= 0 && left + tile_span <= width)) continue;
    for (int y = 0; y < block_rows; ++y) {
      wrap_columns(board, digit, *source_index(first_row + y, height, edges), left,
                   block[y].plane(tile));
    }
  }
  transpose(block);
}

// Writes those rows from `top` on that are in the tiles, and not a byte more: other threads are
// writing the tiles around them.
HWY_INLINE void write_block(std::span<Row, block_rows> block, std::span<const Rect> tiles,
                            int64_t top, Bitmap& board, int digit = 0) {
  transpose(block);
  auto* bytes = reinterpret_cast<uint8_t*>(board.row(0, digit).data());
  const int64_t pitch = byte_offset(board, 0, 1);
  for (int tile = 0; tile < std::ssize(tiles); ++tile) {
    const Rect area = tiles[tile];
    const int64_t start = byte_offset(board, area.x, area.y + top);
    const int64_t count = divide_up(area.width, 8);
    const auto last_cells = static_cast<uint8_t>(low_bits<uint32_t>(area.width - 8 * (count - 1)));
    const int64_t end = std::min<int64_t>(block_rows, area.height - top);
    for (int64_t y = std::max<int64_t>(-top, 0); y < end; ++y) {
      const uint8_t* from = block[y].plane(tile) + halo / 8;
      uint8_t* to = bytes + (start + y * pitch);
      if (area.width == tile_width) {
        std::memcpy(to, from, tile_width / 8);
      } else {
        std::memcpy(to, from, count);
        to[count - 1] = from[count - 1] & last_cells;
      }
    }
  }
}

enum class Intent { read, write };

// Asks for row y of each tile. The hardware will not guess it: rows are too far apart. Asking to
// write also takes the line from any other core that still holds it from the last pass.
template <Intent intent>
HWY_INLINE void prefetch_row(const Bitmap& board, std::span<const Rect> tiles, int64_t y,
                             int digit = 0) {
  constexpr int writing = intent == Intent::write;
  constexpr int second_level_cache = 2;
  const uint8_t* bytes = bytes_of(board, digit).data();
  const uint64_t size = bytes_of(board, digit).size();
  for (const Rect tile : tiles) {
    const uint64_t first_byte = byte_offset(board, tile.x - halo, tile.y + y);
    const uint64_t last_byte = first_byte + plane_bytes - 1;
    if (first_byte >= size || last_byte >= size) continue;
    __builtin_prefetch(bytes + first_byte, writing, second_level_cache);
    __builtin_prefetch(bytes + last_byte, writing, second_level_cache);
  }
}

}  // namespace warplife::cpu::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
