// The pool: the tiles that hold life, and the lists that tell which of them need work.
#pragma once

#include "gpu/kernels/board.hpp"

namespace warplife::gpu::sparse {

// A pass is a multiple of the periods that ash has: 1, 2, 3 and, rarely, 4 and 6. Passes of 6 would
// waste less on the halo, but with few tiles awake a pass costs mostly its launch.
inline constexpr int pass_generations = 12;

// A warp computes a square of 128 cells a side: a tile, and the halo that a pass uses up.
inline constexpr int halo = pass_generations;
inline constexpr int tile_side = group_cells - 2 * halo;
inline constexpr int lane_rows = group_cells / warp_lanes;
inline constexpr int pass_threads = 128;

// A row's cells stand where they will in the warp's square, with dead ones for the halo.
struct Tile {
  Group row[tile_side];
};

// Tile (x, y) starts at cell (x, y) * tile_side.
struct Spot {
  int x;
  int y;
};

using Key = unsigned long long;  // A Spot as atomicCAS takes it. 0 is none.
inline constexpr unsigned key_zero = 1U << 31;

constexpr Key key_of(Spot spot) { return Key{spot.x + key_zero} << 32 | (spot.y + key_zero); }

constexpr Spot spot_of(Key key) {
  return {static_cast<int>(static_cast<unsigned>(key >> 32) - key_zero),
          static_cast<int>(static_cast<unsigned>(key) - key_zero)};
}

// Where a bounded board lies along one axis of the tiles.
struct Axis {
  int tiles;  // 0 on the plane.
  int first;  // Cells of tile 0 that are off the board.
  int length;
};

// No tile is left thinner than the halo, so a halo always comes from the next tile alone.
constexpr Axis axis_of(int length) {
  const int rest = length % tile_side;
  const bool too_thin = length > tile_side && rest > 0 && rest < halo;
  return {(length + tile_side - 1) / tile_side, too_thin ? tile_side / 2 : 0, length};
}

struct Terrain {
  Edges edges;
  Axis across;
  Axis down;
};

// Of the directory, which lists every spot that has life in it or near it.
struct alignas(16) Entry {
  Key key;
  unsigned slot;      // 0 while it is empty. That slot is always dead, so nobody need check.
  unsigned wakes_at;  // The latest pass that it was queued for.
};

struct Ledger {
  unsigned long long slots_taken;
  unsigned long long slots_returned;
  unsigned long long tiles_computed;  // For the Why panel.
  unsigned known;                     // Entries in the directory.
  unsigned awake[3];                  // Pass p reads p % 3, adds to the next and zeroes the third.
  unsigned failed_pass;               // The one that ran out of slots or entries, or 0.
};

struct Pool {
  Terrain terrain;
  Ledger* ledger;

  // By slot, from 1 to `capacity`. A free slot has no owner, and is dead in both arrays.
  Tile* cells;
  Tile* next_cells;
  Key* owners;
  unsigned capacity;
  unsigned* returned_slots;  // A ring.

  Entry* directory;
  unsigned entries;  // A power of two.
  Key* known;        // The directory's keys, with no gaps.
  Key* queues;       // Two of `entries` keys each, which passes take turns to read.

  constexpr Key* queue_for(unsigned pass) const { return queues + uint64_t{pass % 2} * entries; }
};

struct PassJob {
  Pool pool;
  DeviceRule rule;
  unsigned pass;    // From 1.
  int generations;  // Fewer than a pass's make a preview: of all tiles, and waking none.
};

}  // namespace warplife::gpu::sparse
