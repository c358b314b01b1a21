#pragma once

#include <cstdint>
#include <new>

namespace warplife {

// An allocation failed within Engine::advance. The board is exact, this many generations on.
struct PartialAdvance : std::bad_alloc {
  explicit PartialAdvance(int64_t done) : generations(done) {}

  int64_t generations;
};

}  // namespace warplife
