// The whole board as of one moment, for a checkpoint or a file, at a cost that goes by its content.
#pragma once

#include <optional>
#include <stop_token>
#include <utility>

#include "core/life/world.hpp"

namespace warplife {

class BoardSnapshot {
 public:
  explicit BoardSnapshot(const World& world);

  // None if the cells are known to take more than that. A tree's size shows only once it is taken.
  static std::optional<BoardSnapshot> within(const World& world, uint64_t most_bytes);

  // As Snapshot's. The cells are trimmed.
  bool ready() const { return cells_.ready; }
  Pattern take(const std::stop_token& stop);

 private:
  BoardSnapshot(const World& world, Snapshot cells)
      : outline_(world.outline()), cells_(std::move(cells)) {}

  Pattern outline_;
  Snapshot cells_;
};

// The most that a read of `area` goes through. None for a tree, as only copying it would tell.
std::optional<Int> bytes_to_read(const World& world, const Box& area);

// Of the cells in `area`. It reads them.
Extent extent_within(const World& world, const Box& area);

// Whether a count alone shows that a snapshot of the world would take more than that.
bool surely_larger(const World& world, const Extent& extent, uint64_t bytes);

}  // namespace warplife
