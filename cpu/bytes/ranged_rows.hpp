// What cpu-ranged does to each row, in the widest vectors that the processor has.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace warplife::cpu::ranged {

// Rows of cells, slopes and totals are padded to a multiple of this.
inline constexpr int64_t widest_vector = 64;

// One step of a rule. A cell's key is its total, which counts the cell itself, plus `alive_key` if
// it is alive. So the keys of births come first, and those of survivals follow.
struct Outcomes {
  int states = 2;
  int alive_key = 0;
  std::vector<uint8_t> lives;  // By key.
  std::vector<int> flips;      // The keys at which `lives` changes.
};

// Two rows of 0 and 1.
struct RowPair {
  const uint8_t* added;
  const uint8_t* taken;
};

template <typename Count>
struct RowSteps {
  static constexpr size_t most_pairs = INT8_MAX;  // Their sum is made in a byte.

  void (*add_pairs)(std::span<const RowPair> pairs, std::span<Count> slopes);
  void (*sum_along)(std::span<const Count> slopes, Count* totals);
  void (*decide)(const Outcomes&, const Count* totals, const uint8_t* cells,
                 std::span<uint8_t> next);
};

// For int16_t and int32_t.
template <typename Count>
RowSteps<Count> row_steps();

}  // namespace warplife::cpu::ranged
