// The monkey on every engine that this machine has, with an eye on memory.
#include "tests/monkey/monkey.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <fstream>

#include "core/base/units.hpp"
#include "cpu/engines.hpp"
#include "cpu/hashlife/upkeep.hpp"
#include "gpu/gpu.hpp"
#include "tests/monkey/stint.hpp"

namespace warplife {
namespace {

EngineTable every_engine() {
  EngineTable table = cpu::engines();
  for (EngineInfo& info : gpu::engines()) table.push_back(std::move(info));
  return table;
}

// Buffers come and go, so a leak shows in the least that is held over a stretch of time.
struct Memory {
  int64_t host = std::numeric_limits<int64_t>::max();
  int64_t device_free = 0;

  void sample(const EngineTable& table) {
    int64_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    host = std::min(host, pages * sysconf(_SC_PAGESIZE));
    const Processor& last = table.back().processor;
    if (last.is_gpu && !last.unavailable()) {
      device_free = std::max(device_free, static_cast<int64_t>(last.free_bytes()));
    }
  }
};

TEST(Monkey, AgreesWithTheOracleInFlatMemory) {
  constexpr int stretches = 10;
  const EngineTable table = every_engine();
  std::array<Memory, stretches> memory;
  Stint stint(300);
  int stretch = 0;
  const Sightings seen = play_monkey(monkey_seed(), table, {}, [&] {
    memory[stretch].sample(table);
    if (stint.count_round() * stretches < stretch + 1) return true;
    fmt::print("{:6.1f} s {:7} rounds   host {:>10}   device free {} MiB\n",
               stint.elapsed().count(), stint.rounds(), format_bytes(memory[stretch].host),
               memory[stretch].device_free >> 20);
    return ++stretch < stretches;
  });
  if (HasFatalFailure()) return;

  const uint64_t collections = cpu::hashlife::collections_so_far();
  fmt::print("hashlife: {} collections, {} rounds on a torus, {} far out\n", collections,
             seen.rounds_on_a_hashed_torus, seen.rounds_far_out);
  if (stint.full()) {
    for (const EngineInfo& info : table) {
      EXPECT_TRUE(info.processor.unavailable() || seen.rounds_on.contains(info.name)) << info.name;
    }
    EXPECT_GT(collections, 0);
    EXPECT_GT(seen.rounds_on_a_hashed_torus, 0);
    EXPECT_GT(seen.rounds_far_out, 0);
  }

  // A short run is all warm-up: the history is still filling, and kernels are still being loaded.
  if (stint.time_asked_for() < Seconds(60)) return;
  constexpr int64_t slack = 16 << 20;
  EXPECT_LE(memory.back().host, memory[stretches / 3].host + slack);
  EXPECT_GE(memory.back().device_free, memory[stretches / 3].device_free - slack);
}

}  // namespace
}  // namespace warplife
