// How a GPU engine's launches share a board out among threads, and what their loads cost.
#pragma once

#include <bitset>
#include <optional>
#include <span>
#include <vector>

#include "core/base/plane.hpp"

namespace warplife {

inline constexpr int lanes_in_warp = 32;
inline constexpr int sector_bytes = 32;  // The least that a GPU's memory delivers.

enum class WorkUnit { thread, warp, block };

struct ThreadId {
  int launch = 0;  // Among those that share the board.
  Point block;     // blockIdx
  int thread = 0;  // threadIdx.y * blockDim.x + threadIdx.x

  int warp() const { return thread / lanes_in_warp; }
  int lane() const { return thread % lanes_in_warp; }
  bool operator==(const ThreadId&) const = default;
};

// The thread that writes a cell, and the rectangles around that cell which it, its warp and its
// block write.
struct Share {
  ThreadId writer;
  Rect thread;
  Rect warp;
  Rect block;

  Rect of(WorkUnit unit) const {
    return unit == WorkUnit::thread ? thread : unit == WorkUnit::warp ? warp : block;
  }
};

// One lane's part in a load instruction.
struct LaneLoad {
  int lane = 0;
  int64_t address = 0;  // From the start of the board, which is that of a sector.
  int bytes = 0;        // They never cross a sector's end.
  Rect cells;
  Rect fetched;  // The cells of the whole sector.
};

// Of a full pass, in the engine's own coordinates. It is immutable, and outlives its engine.
struct WorkMap {
  WorkMap() = default;
  virtual ~WorkMap() = default;
  WorkMap(const WorkMap&) = delete;
  WorkMap& operator=(const WorkMap&) = delete;

  // Each of these takes a cell of `board`.
  virtual Share share_of(Point cell) const = 0;
  // All that the cell's thread, warp or block writes, which may be more than one rectangle.
  virtual std::vector<Rect> pieces_of(WorkUnit unit, Point cell) const {
    return {share_of(cell).of(unit)};
  }
  // The instruction by which the cell's thread loads it, lane by lane.
  virtual std::vector<LaneLoad> load_of(Point cell) const = 0;

  Rect with_halo(Rect own) const {
    return {own.x - halo.width, own.y - halo.height, own.width + 2 * halo.width,
            own.height + 2 * halo.height};
  }

  Rect board;
  std::optional<Place> origin;  // Of those coordinates, unless it is the corner of a dense board.
  int launches = 1;
  int64_t blocks = 0;  // In all of them.
  int block_threads = 0;
  int generations = 1;

  // The cells around its own that each block, or each warp, needs.
  Size halo{1, 1};
  WorkUnit halo_unit = WorkUnit::block;

  // Warps take tiles from a queue, so of a cell's writer only the lane is known, and no block.
  bool queued = false;
  // A user's kernel declares its shape but not its loads, so these are the widest that it allows.
  bool loads_assumed = false;
};

// The rectangles that cover `area`, each once. None if there are more than `most`.
std::vector<Rect> pieces_over(const WorkMap& map, WorkUnit unit, Rect area, size_t most);

struct Sector {
  int64_t index = 0;
  std::bitset<sector_bytes> used;
};

// What one load instruction asks of memory.
struct Traffic {
  std::vector<Sector> sectors;  // In the order of the first lane to touch each.

  int64_t fetched_bytes() const { return std::ssize(sectors) * sector_bytes; }
  int64_t used_bytes() const;
  // Its bytes are one run, or so few runs that four fifths of what is fetched is used.
  bool coalesced() const;
};

Traffic traffic_of(std::span<const LaneLoad> load);

}  // namespace warplife
