// What the soup search's two kernels are given.
#pragma once

#include "core/soups/settle/workspace.hpp"
#include "gpu/kernels/board.hpp"

namespace warplife::gpu::soups {

inline constexpr int soup_rows = 32;

struct MakeJob {
  const uint8_t* prefix;
  int prefix_length;
  const uint8_t* placements;  // search::Placement: three bytes each.
  int placement_count;
  uint64_t first;
  int count;
  uint32_t* rows;  // soup_rows for each soup.
};

struct WarpLimits {
  static constexpr search::Limits limits{960, 48, 96, 40'000};
  static constexpr int most_keys = 1024;
  using Space = search::Workspace<limits.side, limits.ships>;
};

inline constexpr unsigned settle_shared_bytes =
    2 * WarpLimits::limits.patches * sizeof(search::Patch);

// A warp borrows one for as long as its soup takes.
struct Bench {
  WarpLimits::Space space;
  uint64_t keys[WarpLimits::most_keys];  // The soup's clusters, until it is sure to be counted.
};

inline constexpr int tallied_soups = 3;

// A slot in the hash table of clusters that fit 8x8. It is free while it is zeros.
struct Tally {
  unsigned long long key;  // As search::cluster_of takes it.
  uint32_t count;
  uint32_t first_soups[tallied_soups];  // Inverted, so that zero is none and the first is greatest.
};

struct Findings {
  static constexpr int tallies = 1 << 15;
  static constexpr unsigned most_large_words = 1 << 17;

  unsigned overflowed;  // Then the rest is incomplete.
  unsigned large_words;
  Tally table[tallies];
  // For each larger cluster, a word with its soup above and its height below, and then its rows.
  uint64_t large[most_large_words];
};

struct SettleJob {
  DeviceRule rule;
  const uint32_t* rows;
  Bench* benches;
  unsigned* benches_in_use;  // A bit for each.
  int bench_words;
  int* settled_by;
  Findings* findings;
};

}  // namespace warplife::gpu::soups
