// Cells as the pipeline holds them, arranged so that finding a neighbour costs no instruction.
//
// In a bitmap the cell to the left is the next bit, and fetching it takes shifts that compete with
// the rule for the vector units. Here eight tiles are stacked, so that a byte is the same cell of
// each, and columns are dealt out to eight planes:
//
//   plane p, byte i, bit t   =   column 8i + p of tile t
//
// The left and right neighbours of a whole vector are then the same bytes of the planes beside it,
// or of the plane at the other end, one byte along. The board itself stays a plain bitmap: a pass
// converts it on the way in and out, which is cheap beside sixteen generations.
#pragma once

#include <array>
#include <cstdint>

#include "cpu/simd/tiling.hpp"

namespace warplife::cpu::simd {

inline constexpr int planes = 8;
inline constexpr int plane_bytes = tile_span / planes;

// One row of a stack. Before and after the conversion, plane t is tile t's row of the bitmap.
struct alignas(64) Row {
  std::array<uint8_t, tile_span> bytes;

  uint8_t* plane(int index) { return &bytes[index * plane_bytes]; }
  const uint8_t* plane(int index) const { return &bytes[index * plane_bytes]; }
};

using Block = std::array<Row, block_rows>;

// What a stage of the pipeline keeps of one block for the next: its last two rows.
using Carry = std::array<Row, 2>;

constexpr int byte_of_column(int column) { return column % planes * plane_bytes + column / planes; }

// At the ends of a row these give the wrong cell, which is in the halo and does no harm.
constexpr int byte_to_the_left(int byte) {
  return byte >= plane_bytes ? byte - plane_bytes : byte + (planes - 1) * plane_bytes - 1;
}
constexpr int byte_to_the_right(int byte) {
  return byte < (planes - 1) * plane_bytes ? byte + plane_bytes
                                           : byte - (planes - 1) * plane_bytes + 1;
}

}  // namespace warplife::cpu::simd
