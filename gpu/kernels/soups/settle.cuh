// A soup to a warp, and a warp to a block.
//
// Most soups are over in a few hundred generations, and some last fifty times as long. With a block
// each, the hardware starts the next soup the moment that one ends, and can slip the window's
// kernels in between. The planes are in global memory, but a soup touches only a few kilobytes,
// which stay in the caches. What limits it is logic instructions.
#pragma once

#include "core/soups/settle/settle.hpp"
#include "gpu/kernels/soups/machine.cuh"

namespace warplife::gpu::soups {

// There are more benches than blocks that can run at once, so this never waits for one.
__device__ inline int borrow_bench(const SettleJob& job) {
  int bench = -1;
  for (unsigned tries = blockIdx.x; bench < 0; ++tries) {
    const int word = tries % job.bench_words;
    unsigned won = 0;
    if (threadIdx.x == 0) {
      const unsigned in_use = atomicOr(&job.benches_in_use[word], 0U);
      const unsigned wanted = ~in_use & (in_use + 1);
      won = wanted & ~atomicOr(&job.benches_in_use[word], wanted);
    }
    // After a shuffle the compiler would not know that all lanes agree, and would check that they
    // have not diverged before every later one.
    won = warp_or(won);
    if (won != 0) bench = 32 * word + __ffs(won) - 1;
  }
  __threadfence();  // Its last user may have been on another multiprocessor.
  return bench;
}

__device__ inline void return_bench(const SettleJob& job, int bench) {
  __threadfence();
  __syncwarp();
  if (threadIdx.x == 0) atomicAnd(&job.benches_in_use[bench / 32], ~(1U << bench % 32));
}

// Each place keeps the earlier of two soups, and passes the other on to the next.
__device__ inline void note_soup(Tally& tally, uint32_t soup) {
  uint32_t inverted = ~soup;
  for (uint32_t& place : tally.first_soups) {
    const uint32_t held = atomicMax(&place, inverted);
    if (held == inverted || held == 0) return;
    inverted = min(inverted, held);
  }
}

__device__ inline void count_cluster(Findings& findings, unsigned long long key, uint32_t soup) {
  constexpr int most_probes = 64;
  const auto home = static_cast<unsigned>(key * 0x9E3779B97F4A7C15 >> 40);
  for (int probe = 0; probe < most_probes; ++probe) {
    Tally& tally = findings.table[(home + probe) % Findings::tallies];
    // Neither value goes back once it is set, so a stale read only costs the atomic.
    const unsigned long long held = tally.key == key ? key : atomicCAS(&tally.key, 0ULL, key);
    if (held != 0 && held != key) continue;
    atomicAdd(&tally.count, 1U);
    if (tally.first_soups[tallied_soups - 1] < ~soup) note_soup(tally, soup);
    return;
  }
  findings.overflowed = 1;
}

template <typename Circuit>
__global__ void __launch_bounds__(warp_lanes) settle_soups(SettleJob job) {
  const int lane = static_cast<int>(threadIdx.x);
  const uint32_t* rows = job.rows + blockIdx.x * soup_rows + 2 * lane;
  const Window soup = 2 * lane < soup_rows ? Window{rows[0], rows[1]} : Window{0, 0};

  const int borrowed = borrow_bench(job);
  Bench& bench = job.benches[borrowed];
  Machine<Circuit> machine(job.rule, bench.keys, job.findings);
  const int generation =
      search::settle(machine, bench.space, reinterpret_cast<Patch*>(shared_memory()), soup);
  if (lane == 0) job.settled_by[blockIdx.x] = generation;
  if (generation != search::given_up) {
    for (int i = lane; i < machine.key_count(); i += warp_lanes) {
      count_cluster(*job.findings, bench.keys[i], blockIdx.x);
    }
  }
  return_bench(job, borrowed);
}

}  // namespace warplife::gpu::soups
