// Cells as the pipeline holds them, arranged so that finding a neighbour costs no instruction.
//
// In a bitmap the cell to the left is the next bit, and fetching it takes shifts that compete with
// the rule for the vector units. Here eight sheets are stacked, so that a byte is the same cell of
// each, and columns are dealt out to eight planes:
//
//   plane p, byte i, bit s   =   column 8i + p of sheet s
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
inline constexpr int plane_bytes = sheet_span / planes;

// Columns -1 and 512 are copies from the sheets on either side. They belong just before the last
// plane and just after the first, so those two stand on either side of a gap.
constexpr int plane_start(int plane) { return plane == 0 ? 0 : (planes + 1 - plane) * plane_bytes; }

// From column -1 to 512.
constexpr int byte_of_column(int column) { return plane_start(column & 7) + (column >> 3); }

// One row of a stack. Outside the pipeline, it starts with each sheet's row of the bitmap in turn.
struct alignas(64) Row {
  std::array<uint8_t, (planes + 1) * plane_bytes> bytes;

  uint8_t* plane(int index) { return &bytes[plane_start(index)]; }
  const uint8_t* plane(int index) const { return &bytes[plane_start(index)]; }
  uint8_t* sheet(int index) { return &bytes[index * plane_bytes]; }

  // For work that is the same on every cell: from 0 to `sheet_span`, leaving out the gap.
  uint8_t* at(int byte) { return &bytes[byte < plane_bytes ? byte : byte + plane_bytes]; }
  const uint8_t* at(int byte) const {
    return &bytes[byte < plane_bytes ? byte : byte + plane_bytes];
  }
};

using Block = std::array<Row, block_rows>;

// What a stage of the pipeline keeps of one block for the next: its last two rows.
using Carry = std::array<Row, 2>;

}  // namespace warplife::cpu::simd
