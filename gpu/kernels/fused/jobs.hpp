// What the host tells the two kernels, and the sizes that both sides must agree on.
#pragma once

#include "gpu/kernels/board.hpp"

namespace warplife::gpu {

inline constexpr int strip_threads = 128;
inline constexpr int strip_blocks_per_multiprocessor = 2;  // Leaves a thread 255 registers.
inline constexpr int strip_lanes = warp_lanes - 2;         // Those that store.
inline constexpr int strip_row_step = 4;                   // A band's rows are a multiple of it.

inline constexpr int conway_depth = 8;  // No other circuit has room for so many stages.

// The columns of groups that may not be stored as they are: the one left of the board, and the two
// after the last whole group. They are assembled before each launch.
inline constexpr int seam_columns = 3;

// The board is cut into bands of rows, each with one more column of groups on either side. All the
// bands' columns stand in one queue, from which each warp takes the next 30, so a warp may span two
// bands and none is left half empty, whatever the width.
struct StripJob {
  Board from;
  Board to;
  Group* seams;  // seam_columns for each row. With dead edges, the first is empty.
  DeviceRule rule;
  int band_rows;  // The last band moves up to end with the board, and repeats some rows.
  int first_band;
  int bands;
};

inline constexpr int max_tile_threads = 256;  // Leaves a thread 255 registers.

// The lanes across a tile form a ring, and the last one is the halo for both sides: its first half
// continues the tile's right side, and its second half leads up to the left. The errors that spread
// from its middle take this many generations to get out.
inline constexpr int max_tile_generations = group_cells / 2;

// Each thread lends its first and last row, in up to two groups each. Generations take turns
// between two such sets, so that one barrier is enough.
inline constexpr int lent_groups = 4;
inline constexpr int tile_shared_bytes_per_thread = 2 * lent_groups * sizeof(Group);

// The tile kernels that a circuit has. More rows for each thread fit a larger board on the card at
// once, and more choices fit it more tightly, but each is another kernel to compile.
struct TileKinds {
  uint32_t rows_per_thread = 0;  // A bit for each number.
  bool lends_sums = false;       // Rather than cells.

  constexpr bool has(int rows) const { return (rows_per_thread >> rows & 1) != 0; }
};

template <int... rows>
inline constexpr uint32_t row_choices = ((1U << rows) | ...);

struct TileJob {
  Board from;
  Board to;
  DeviceRule rule;
  int generations;  // Also the rows of halo above and below.
  int lanes;        // Across a tile, with the halo's: a power of two.
  int tiles_across;
  int first_tile;
};

}  // namespace warplife::gpu
