// The monkey on the engines that `auto` moves between. Linked to the shim, this needs no GPU.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "cpu/engines.hpp"
#include "gpu/gpu.hpp"
#include "tests/monkey/monkey.hpp"
#include "tests/monkey/stint.hpp"
#include "tests/support/puppet.hpp"

namespace warplife {
namespace {

constexpr int full_rounds = 150;

// Those that this machine can run.
EngineTable engines_of_auto() {
  EngineTable table = cpu::engines();
  for (EngineInfo& info : gpu::engines()) table.push_back(std::move(info));
  std::erase_if(table,
                [](const EngineInfo& info) { return info.processor.unavailable() || !info.guess; });
  return table;
}

TEST(Monkey, AgreesWithTheOracleOnSparse) {
  const EngineTable table = engines_of_auto();
  if (!table.back().processor.is_gpu) GTEST_SKIP() << "there is no GPU";
  Stint stint(full_rounds);
  Sightings seen = play_monkey(monkey_seed(), table, {.measures = false},
                               [&] { return stint.count_round() < 1; });
  fmt::print("{} rounds: {}\n", stint.rounds(), seen.rounds_on);
  if (stint.full()) {
    EXPECT_GT(seen.rounds_on["sparse"], full_rounds / 30);
  }
}

TEST(Monkey, AgreesWithTheOracleWhileAutoIsMadeToSwitch) {
  constexpr double slow = 1;
  constexpr double fast = 1e-6;
  EngineTable table = engines_of_auto();
  std::map<std::string, std::shared_ptr<Strings>> strings;
  for (EngineInfo& info : table) {
    info = puppet(info, strings[info.name] = std::make_shared<Strings>());
  }
  const auto favour = [&](const std::string& engine) {
    for (const auto& [name, own] : strings)
      own->seconds_a_generation = name == engine ? fast : slow;
  };

  Stint stint(full_rounds);
  const Sightings seen = play_monkey(monkey_seed(), table, {.measures = false, .favour = favour},
                                     [&] { return stint.count_round() < 1; });
  fmt::print("{} rounds: {}\n{} moves, from {} to {}\n", stint.rounds(), seen.rounds_on, seen.moves,
             seen.moved_from, seen.moved_to);
  if (HasFatalFailure() || !stint.full()) return;
  EXPECT_GE(seen.moves, 5);
  for (const EngineInfo& info : table) {
    EXPECT_TRUE(info.dense() ||
                (seen.moved_from.contains(info.name) && seen.moved_to.contains(info.name)))
        << info.name;
  }
}

}  // namespace
}  // namespace warplife
