// Stands in for the header of the same name, whose functions are inline PTX.
#pragma once

#include <cuda_runtime.h>

namespace warplife::gpu {

template <unsigned table>
uint32_t lop3(uint32_t a, uint32_t b, uint32_t c) {
  const auto pick = [](uint32_t by, uint32_t ones, uint32_t zeros) {
    return (by & ones) | (~by & zeros);
  };
  const auto by_c = [&](int row) {
    return pick(c, -(table >> (row + 1) & 1), -(table >> row & 1));
  };
  return pick(a, pick(b, by_c(6), by_c(4)), pick(b, by_c(2), by_c(0)));
}

inline uint32_t warp_or(uint32_t word) {
  const uint64_t* words = shim::exchange(word);
  for (int lane = 0; lane < 32; ++lane) word |= words[lane];
  return word;
}

inline int warp_min(int value) {
  const uint64_t* values = shim::exchange(value);
  for (int lane = 0; lane < 32; ++lane) value = std::min(value, static_cast<int>(values[lane]));
  return value;
}

inline void prefetch(const void* /*address*/) {}
inline void forget_origin(int& /*value*/) {}
inline uint4* shared_memory() { return shim::block_memory(); }
inline void wait_for_previous_launch() {}

}  // namespace warplife::gpu
