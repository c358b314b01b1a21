// What the host tells the kernel, and the sizes that both sides must agree on.
#pragma once

#include "gpu/kernels/fused/jobs.hpp"

namespace warplife::gpu {

// A circuit for a table grows with its states. With more than these, `lookup` is about as fast.
inline constexpr int most_counting_planes = 4;

// What one state of a counting table becomes is 64 bits, with a share for each plane. Bit n of that
// is set if the next state has the plane's bit when n neighbours count.
inline constexpr int outcome_bits_per_plane = 64 / most_counting_planes;
inline constexpr unsigned every_count = 0x1FF;

constexpr unsigned counts_that_set(int plane, uint64_t outcome) {
  return outcome >> outcome_bits_per_plane * plane & every_count;
}

// The rest of a rule, for the circuits that take theirs as data.
struct StateRule {
  int states;
  int counted;               // A counting table's, as is the next.
  const uint64_t* outcomes;  // By state.
};

struct PlanesJob {
  StripJob strips;  // Its rule is the two-state one, and its seams are a plane's after a plane's.
  StateRule rule;
};

}  // namespace warplife::gpu
