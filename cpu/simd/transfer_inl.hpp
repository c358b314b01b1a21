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
    if constexpr (has_ternary_logic) {
      rows[row] = select(hn::ShiftLeft<distance>(b), a, low);
      rows[row + distance] = select(b, hn::ShiftRight<distance>(a), low);
    } else {
      const Vector unlike = (hn::ShiftRight<distance>(a) ^ b) & low;
      rows[row] = a ^ hn::ShiftLeft<distance>(unlike);
      rows[row + distance] = b ^ unlike;
    }
  }
}

// Where the rows of a sheet are.
template <typename Byte>
struct Strided {
  Byte* first = nullptr;
  int64_t pitch = sizeof(Row);

  Byte* row(int y) const { return first + y * pitch; }
};

// The same byte of the eight sheets is a square of bits. Transposing it converts either way.
HWY_INLINE void transpose(const auto& from, const auto& to, int width) {
  for (int y = 0; y < block_rows; ++y) {
    for (int byte = 0; byte < width; byte += vector_bytes) {
      Vector square[planes];
#pragma GCC unroll 8
      for (int i = 0; i < planes; ++i) square[i] = load(from(i, y) + byte);
      swap_quarters<4>(square, 0x0F0F0F0F0F0F0F0F);
      swap_quarters<2>(square, 0x3333333333333333);
      swap_quarters<1>(square, 0x5555555555555555);
#pragma GCC unroll 8
      for (int i = 0; i < planes; ++i) store(square[i], to(i, y) + byte);
    }
  }
}

// Of each plane.
HWY_INLINE int bytes_in_use(const Stack& stack) {
  return divide_up(stack.columns_in_use(), planes);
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

// Up to a sheet's row. A call of memcpy would cost more than the copy.
HWY_INLINE void copy_bytes(const uint8_t* from, int count, uint8_t* to) {
  constexpr int half = plane_bytes / 2;
  if (count == plane_bytes) {
    for (int byte = 0; byte < count; byte += vector_bytes) store(load(from + byte), to + byte);
  } else if (count >= half) {
    std::memcpy(to, from, half);
    std::memcpy(to + count - half, from + count - half, half);
  } else {
    std::memcpy(to, from, count);
  }
}

// Copies a sheet's rows, from this corner on, with those beyond the top and bottom of the board.
HWY_INLINE void copy_sheet(const Bitmap& board, int digit, Edges edges, Point corner,
                           Strided<uint8_t> to) {
  const std::span<const uint8_t> bytes = bytes_of(board, digit);
  const int64_t height = board.size().height;
  for (int y = 0; y < block_rows; ++y) {
    const int64_t start =
        byte_offset(board, corner.x, source_index(corner.y + y, height, edges).value_or(0));
    const int64_t begin = std::max<int64_t>(start, 0);
    const int64_t end = std::min<int64_t>(start + plane_bytes, std::ssize(bytes));
    if (begin < end) copy_bytes(&bytes[begin], end - begin, to.row(y) + (begin - start));
  }
}

// Reads the tiles' rows from `top` on. A halo that overhangs the side of the board picks up bits of
// another row, which wrap_columns or the ghost lines put right. A sheet that needs no mending is
// converted straight out of the bitmap.
HWY_NOINLINE inline void read_block(const Bitmap& board, Edges edges, const Stack& stack,
                                    int64_t top, std::span<Row, block_rows> block, int digit = 0) {
  const std::span<const uint8_t> bytes = bytes_of(board, digit);
  const auto [width, height] = board.size();
  const int64_t pitch = byte_offset(board, 0, 1);
  const TileShape shape = stack.shape;
  std::array<Strided<const uint8_t>, sheets> from;
  for (int sheet = 0; sheet < sheets; ++sheet) from[sheet] = {block[0].sheet(sheet)};

  int sheet = 0;
  for (const Rect tile : stack.tiles) {
    const int first_sheet = sheet;
    const int64_t left = tile.x - shape.margin;
    bool tile_wraps = false;
    for (Point corner{left, tile.y + top}; corner.x < left + shape.span();
         corner.x += sheet_span, ++sheet) {
      const bool wraps = edges == Edges::torus && (corner.x < 0 || corner.x + sheet_span > width);
      const int64_t start = byte_offset(board, corner.x, corner.y);
      const int64_t end = byte_offset(board, corner.x + sheet_span, corner.y + block_rows - 1);
      const bool inside = corner.y >= 0 && corner.y + block_rows <= height && start >= 0 &&
                          end <= std::ssize(bytes);
      if (inside && !wraps) {
        from[sheet] = {&bytes[start], pitch};
      } else if (inside) {
        for (int y = 0; y < block_rows; ++y)
          copy_bytes(&bytes[start + y * pitch], plane_bytes, block[y].sheet(sheet));
      } else {
        copy_sheet(board, digit, edges, corner, {block[0].sheet(sheet)});
      }
      tile_wraps = tile_wraps || wraps;
    }
    for (int y = 0; y < block_rows && tile_wraps; ++y) {
      wrap_columns(board, digit, *source_index(tile.y + top + y, height, edges), left, shape.span(),
                   block[y].sheet(first_sheet));
    }
  }
  transpose([&](int i, int y) { return from[i].row(y); },
            [&](int i, int y) { return block[y].plane(i); }, bytes_in_use(stack));
}

// Writes those rows from `top` on that are in the tiles, and not a byte more: other threads are
// writing the tiles around them. A sheet that is all inside goes straight to the bitmap.
HWY_NOINLINE inline void write_block(std::span<Row, block_rows> block, const Stack& stack,
                                     int64_t top, Bitmap& board, int digit = 0) {
  auto* bytes = reinterpret_cast<uint8_t*>(board.row(0, digit).data());
  const int64_t pitch = byte_offset(board, 0, 1);
  std::array<Rect, sheets> areas{};  // Of the board.
  std::array<Rect, sheets> kept{};   // What is left to copy of them.
  std::array<Strided<uint8_t>, sheets> to;
  for (int sheet = 0; sheet < sheets; ++sheet) to[sheet] = {block[0].sheet(sheet)};
  int sheet = 0;
  for (const Rect tile : stack.tiles) {
    for (int x = 0; x < stack.shape.span(); x += sheet_span, ++sheet) {
      areas[sheet] = {tile.x - stack.shape.margin + x, tile.y + top, sheet_span, block_rows};
      if (const Rect inside = intersection(areas[sheet], tile); inside == areas[sheet]) {
        to[sheet] = {bytes + byte_offset(board, inside.x, inside.y), pitch};
      } else if (!inside.empty()) {
        kept[sheet] = inside;
      }
    }
  }
  transpose([&](int i, int y) { return block[y].plane(i); },
            [&](int i, int y) { return to[i].row(y); }, bytes_in_use(stack));

  for (int i = 0; i < sheets; ++i) {
    const Rect area = kept[i];
    const auto count = static_cast<int>(divide_up(area.width, 8));
    const auto last_cells = low_bits<uint8_t>(area.width - 8 * (count - 1));
    for (int64_t y = area.y; y < area.bottom(); ++y) {
      const uint8_t* from = block[y - areas[i].y].sheet(i) + (area.x - areas[i].x) / 8;
      uint8_t* row = bytes + y * pitch + area.x / 8;
      copy_bytes(from, count, row);
      row[count - 1] = from[count - 1] & last_cells;
    }
  }
}

enum class Intent { read, write };

// Asks for rows of a stack's tiles. The hardware will not guess them: rows are too far apart.
// Asking to write also takes the line from any other core that still holds it from the last pass.
template <Intent intent>
class Prefetcher {
 public:
  Prefetcher(const Bitmap& board, const Stack& stack)
      : board_(board), pitch_(byte_offset(board, 0, 1)) {
    for (const Rect tile : stack.tiles) {
      const int64_t last = byte_offset(board, tile.right() + stack.shape.margin - 1, tile.y);
      int64_t byte = byte_offset(board, tile.x - stack.shape.margin, tile.y);
      for (; byte < last; byte += plane_bytes) starts_[count_++] = byte;
      starts_[count_++] = last;
    }
  }

  HWY_INLINE void ask_for_row(int64_t y, int digit = 0) const {
    constexpr int writing = intent == Intent::write;
    constexpr int second_level_cache = 2;
    const std::span<const uint8_t> bytes = bytes_of(board_, digit);
    for (int i = 0; i < count_; ++i) {
      const uint64_t byte = starts_[i] + y * pitch_;
      if (byte < bytes.size()) __builtin_prefetch(&bytes[byte], writing, second_level_cache);
    }
  }

 private:
  const Bitmap& board_;
  int64_t pitch_;
  std::array<int64_t, 2 * sheets> starts_{};
  int count_ = 0;
};

}  // namespace warplife::cpu::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
