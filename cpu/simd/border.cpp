#include "cpu/simd/border.hpp"

#include <algorithm>
#include <cstring>

#include "core/base/bits.hpp"

namespace warplife::cpu::simd {

void wrap_columns(const Bitmap& board, int plane, int64_t y, int64_t left, uint8_t* bits) {
  const int64_t width = board.size().width;
  // A board narrower than the halo comes round more than once.
  uint64_t start = board.row(y, plane).front();
  for (int64_t known = width; known < 2 * halo; known *= 2) start |= start << known;

  if (left < 0) {
    const uint64_t end = width >= halo ? board.cells(width - halo, y, plane)
                                       : start >> (round_up(halo, width) - halo);
    std::memcpy(bits, &end, halo / 8);
  }
  if (const int64_t beyond = width - left; beyond < tile_span) {
    const int64_t first = beyond / 8;
    uint64_t cells = (bits[first] & low_bits<uint64_t>(beyond % 8)) | start << (beyond % 8);
    const int64_t last = std::min<int64_t>(first + halo / 8, plane_bytes - 1);
    for (int64_t byte = first; byte <= last; ++byte, cells >>= 8) bits[byte] = cells;
  }
}

GhostLines::GhostLines(Size board, Edges edges, std::span<const Rect> tiles)
    : copied_(edges == Edges::clamp ? 0xFF : 0) {
  if (edges == Edges::torus) return;
  uint8_t bit = 1;
  for (const Rect tile : tiles) {
    const int64_t left = tile.x - halo;
    const auto column = [&](int64_t ghost, int64_t border) {
      add(columns_, {byte_of_column(ghost - left), byte_of_column(border - left), bit});
    };
    if (left < 0) column(-1, 0);
    if (board.width - left < tile_span) column(board.width, board.width - 1);
    if (tile.y < halo) add(rows_, {-1 - tile.y, -tile.y, bit});
    if (const int64_t below = board.height - tile.y; below < tile.height + halo) {
      add(rows_, {below, below - 1, bit});
    }
    bit <<= 1;
  }
}

void GhostLines::add(std::vector<Line>& lines, Line line) {
  const auto same = std::ranges::find(lines, line.ghost, &Line::ghost);
  if (same == lines.end()) {
    lines.push_back(line);
  } else {
    same->tiles |= line.tiles;
  }
}

void GhostLines::restore(Carry& carry, Block& block, int64_t top) const {
  const auto set = [copied = copied_](uint8_t& ghost, uint8_t border, uint8_t tiles) {
    ghost = (ghost & ~tiles) | (border & tiles & copied);
  };
  for (const auto [ghost, border, tiles] : columns_) {
    for (Row& row : block) set(row.bytes[ghost], row.bytes[border], tiles);
  }
  const auto row = [&](int64_t y) -> Row& { return y < top ? carry[2 + y - top] : block[y - top]; };
  for (const auto [ghost, border, tiles] : rows_) {
    if (std::min(ghost, border) < top - 2 || std::max(ghost, border) >= top + block_rows) continue;
    Row& to = row(ghost);
    const Row& from = row(border);
    for (int byte = 0; byte < tile_span; ++byte) set(to.bytes[byte], from.bytes[byte], tiles);
  }
}

}  // namespace warplife::cpu::simd
