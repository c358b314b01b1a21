// What a user's kernel is handed. user_board.cuh adds the functions.
#pragma once

#include <cstdint>

#include "core/life/edges.hpp"

namespace warplife::gpu {

// An Element is a byte that holds a cell, 0 or 1, or a 32-bit word that holds 32.
template <typename Element>
struct UserLaunch {
  int width;
  int height;

  // Row y starts at element y * pitch. It is padded to a multiple of 128 cells, and the padding
  // may hold anything.
  const Element* cells;
  Element* next;
  long long pitch;

  int generations;  // By which `next` must be ahead of `cells`: the number declared, or 1.

  // Not part of the interface.
  Edges edges_;
  uint32_t outside_;  // All ones if cells beyond the border may live.
  int left_;
  int top_;
  unsigned rule_;          // DeviceRule::by_count.
  uint32_t outcomes_[18];  // Each of its bits, as a whole word.
};

}  // namespace warplife::gpu
