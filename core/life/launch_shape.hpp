// How a kernel shares a board out among its threads. Kernels compiled at run time include this.
#pragma once

namespace warplife {

// Blocks lie side by side from the top-left of a launch, and each writes one tile of cells.
struct LaunchShape {
  struct Pair {
    int x;
    int y;

    bool operator==(const Pair&) const = default;
  };

  Pair block = {32, 8};  // In threads, those of the halo among them.
  Pair cells = {1, 1};   // Of each thread.
  Pair halo = {0, 0};    // Threads on each side of a block, whose cells lie in the next tile.
  int generations = 1;   // Of a full launch.
  int cell_bits = 8;     // Or 1.

  constexpr int tile_width() const { return (block.x - 2 * halo.x) * cells.x; }
  constexpr int tile_height() const { return (block.y - 2 * halo.y) * cells.y; }

  bool operator==(const LaunchShape&) const = default;
};

}  // namespace warplife
