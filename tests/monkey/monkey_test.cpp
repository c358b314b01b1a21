// Linked to the shim, these play on the GPU's engines without a GPU.
#include "tests/monkey/monkey.hpp"

#include <gtest/gtest.h>

#include "core/life/rules/text.hpp"
#include "cpu/engines.hpp"
#include "gpu/gpu.hpp"
#include "tests/monkey/boards.hpp"
#include "tests/monkey/memory_watch.hpp"
#include "tests/support/puppet.hpp"

namespace warplife::monkey {
namespace {

EngineTable every_engine() {
  EngineTable table = cpu::engines();
  for (EngineInfo& info : gpu::engines()) table.push_back(std::move(info));
  return table;
}

// Those that this machine can run.
EngineTable engines_of_auto() {
  EngineTable table = every_engine();
  std::erase_if(table,
                [](const EngineInfo& info) { return info.processor.unavailable() || !info.guess; });
  return table;
}

Outing grand_tour() {
  // Timings are sized for a real card, and would take minutes on the shim.
  const bool measures = !gpu::info() || gpu::info()->name != "CPU shim";
  Outing outing{.rounds = 300,
                .habits = {.measures = measures, .tours = true},
                .sights = {"a selection", "a view", "a collection"}};
  if (measures) outing.sights.emplace_back("a race");
  return outing;
}

TEST(Monkey, HasARuleOfEveryFamilyAndForEveryEngine) {
  const std::vector<Rule> rules = kinds_of_rule();
  for (const NamedRule& preset : named_rules()) {
    EXPECT_GT(std::ranges::count(rules, preset.family, &Rule::family), 0) << preset.name;
  }
  for (const EngineInfo& info : every_engine()) {
    const auto runs = [&](const Rule& rule) { return info.rules.runs(rule); };
    EXPECT_TRUE(std::ranges::any_of(rules, runs)) << info.name;
  }
}

TEST(Monkey, AgreesWithTheOracleOnEveryEngineAndFamily) { play(every_engine(), grand_tour()); }

TEST(Monkey, KeepsMemoryFlatOnEveryEngineAndFamily) {
  if (time_asked_for() < Seconds(60)) {
    GTEST_SKIP() << "a short run is all warm-up: set WARPLIFE_MONKEY_SECONDS to 60 or more";
  }
  const EngineTable table = every_engine();
  MemoryWatch memory(table);
  Outing outing = grand_tour();
  outing.after_round = [&](double share_done) { memory.sample(share_done); };
  ASSERT_NO_FATAL_FAILURE(play(table, outing));
  memory.expect_flat();
  if (!gpu::info()) GTEST_SKIP() << "there is no GPU, so only the CPU's engines were played";
}

TEST(Monkey, AgreesWithTheOracleWhileAutoIsMadeToSwitch) {
  constexpr double slow = 1;
  constexpr double fast = 1e-6;
  EngineTable table = engines_of_auto();
  std::map<std::string, std::shared_ptr<Strings>> strings;
  Outing outing{.rounds = 150};
  for (EngineInfo& info : table) {
    info = puppet(info, strings[info.name] = std::make_shared<Strings>());
    if (info.dense()) continue;
    outing.sights.push_back("a move from " + info.name);
    outing.sights.push_back("a move to " + info.name);
  }
  outing.habits.favour = [&](const std::string& engine) {
    for (const auto& [name, own] : strings) {
      own->seconds_a_generation = name == engine ? fast : slow;
    }
  };
  play(table, outing);
}

}  // namespace
}  // namespace warplife::monkey
