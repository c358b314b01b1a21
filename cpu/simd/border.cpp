#include "cpu/simd/border.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/base/bits.hpp"

namespace warplife::cpu::simd {
namespace {

// For each byte, what it becomes when each sheet takes its neighbour's bit. A table leaves the
// arithmetic units to the rule.
struct Ring {
  std::array<uint8_t, 256> from_left{};
  std::array<uint8_t, 256> from_right{};

  constexpr explicit Ring(int length) {
    for (int byte = 0; byte < 256; ++byte) {
      for (int sheet = 0; sheet < sheets; ++sheet) {
        const int next = sheet - sheet % length + (sheet + 1) % length;
        from_left[byte] |= (byte >> sheet & 1) << next;
        from_right[byte] |= (byte >> next & 1) << sheet;
      }
    }
  }
};

constexpr std::array rings = {Ring(1), Ring(2), Ring(4), Ring(8)};

}  // namespace

void wrap_columns(const Bitmap& board, int plane, int64_t y, int64_t left, int span,
                  uint8_t* bits) {
  const int64_t width = board.size().width;
  // A board narrower than the halo comes round more than once.
  uint64_t start = board.row(y, plane).front();
  for (int64_t known = width; known < 2 * halo; known *= 2) start |= start << known;

  if (left < 0) {
    const uint64_t end = width >= halo ? board.cells(width - halo, y, plane)
                                       : start >> (round_up(halo, width) - halo);
    std::memcpy(bits, &end, halo / 8);
  }
  if (const int64_t beyond = width - left; beyond < span) {
    const int64_t first = beyond / 8;
    uint64_t cells = (bits[first] & low_bits<uint64_t>(beyond % 8)) | start << (beyond % 8);
    const int64_t last = std::min<int64_t>(first + halo / 8, span / 8 - 1);
    for (int64_t byte = first; byte <= last; ++byte, cells >>= 8) bits[byte] = cells;
  }
}

GhostLines::GhostLines(Size board, Edges edges, const Stack& stack)
    : copied_(edges == Edges::clamp ? 0xFF : 0) {
  if (edges == Edges::torus) return;
  int first_sheet = 0;
  for (const Rect tile : stack.tiles) {
    const int64_t left = tile.x - halo;
    const auto column = [&](int ghost, int border) {
      add(columns_, {byte_of_column(ghost % sheet_span), byte_of_column(border % sheet_span),
                     static_cast<uint8_t>(1 << (first_sheet + ghost / sheet_span)),
                     ghost / sheet_span - border / sheet_span});
    };
    if (left < 0) column(-1 - left, -left);
    if (const int64_t end = board.width - left; end < stack.shape.span()) column(end, end - 1);
    const auto own = bit_range<uint8_t>(first_sheet, first_sheet + stack.shape.sheets);
    if (tile.y < halo) add(rows_, {-1 - tile.y, -tile.y, own});
    if (const int64_t below = board.height - tile.y; below < tile.height + halo) {
      add(rows_, {below, below - 1, own});
    }
    first_sheet += stack.shape.sheets;
  }
}

void GhostLines::add(std::vector<Line>& lines, Line line) {
  const auto same = std::ranges::find_if(lines, [&](const Line& other) {
    return other.ghost == line.ghost && other.border == line.border;
  });
  if (same == lines.end()) {
    lines.push_back(line);
  } else {
    same->sheets |= line.sheets;
  }
}

void GhostLines::restore(Carry& carry, Block& block, int64_t top) const {
  const auto set = [copied = copied_](uint8_t& ghost, uint8_t border, uint8_t mask) {
    ghost = (ghost & ~mask) | (border & mask & copied);
  };
  for (const auto [ghost, border, mask, shift] : columns_) {
    for (Row& row : block) set(row.bytes[ghost], row.bytes[border] << shift, mask);
  }
  const auto row = [&](int64_t y) -> Row& { return y < top ? carry[2 + y - top] : block[y - top]; };
  for (const auto [ghost, border, mask, shift] : rows_) {
    if (std::min(ghost, border) < top - 2 || std::max(ghost, border) >= top + block_rows) continue;
    Row& to = row(ghost);
    const Row& from = row(border);
    for (size_t i = 0; i < to.bytes.size(); ++i) set(to.bytes[i], from.bytes[i], mask);
  }
}

void join_sheets(TileShape shape, Carry& carry, Block& block) {
  if (shape.sheets == 1 && shape.margin > 0) return;
  const Ring& ring = rings[std::countr_zero(static_cast<unsigned>(shape.sheets))];
  const auto join = [&](Row& row) {
    row.bytes[byte_of_column(-1)] = ring.from_left[row.bytes[byte_of_column(sheet_span - 1)]];
    row.bytes[byte_of_column(sheet_span)] = ring.from_right[row.bytes[byte_of_column(0)]];
  };
  for (Row& row : carry) join(row);
  for (Row& row : block) join(row);
}

}  // namespace warplife::cpu::simd
