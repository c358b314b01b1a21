#include "core/life/circuit/circuit.hpp"

#include <gmock/gmock.h>

#include <random>

#include "core/life/rules/text.hpp"

namespace warplife {
namespace {

bool next_by(const RuleGates& gates, unsigned cells) {
  std::vector<unsigned> wires;
  const auto run = [&](const std::vector<Gate>& list, size_t first) {
    for (const auto& [inputs, table] : list) {
      unsigned entry = 0;
      for (const size_t input : inputs) entry = 2 * entry + wires.at(first + input);
      wires.push_back(table >> entry & 1);
    }
  };
  for (const int row : {6, 3, 0}) {
    const size_t first = wires.size();
    for (const int column : {2, 1, 0}) wires.push_back(cells >> (row + column) & 1);
    run(gates.of_row, first);
  }
  run(gates.of_square, 0);
  return wires.back() != 0;
}

void expect_exact(const Rule& rule) {
  for (const GateInputs inputs : {GateInputs::two, GateInputs::three}) {
    const RuleGates gates = minimised_gates(rule, inputs);
    ASSERT_FALSE(gates.of_square.empty());
    for (unsigned cells = 0; cells < Rule::neighbourhoods; ++cells) {
      ASSERT_EQ(next_by(gates, cells), rule.next(cells)) << to_string(rule) << ", " << cells;
    }
    if (inputs == GateInputs::three) continue;
    for (const auto& list : {gates.of_row, gates.of_square}) {
      for (const Gate& gate : list) {
        EXPECT_THAT(gate.table,
                    testing::AnyOf(Gate::both, Gate::either, Gate::differ, Gate::only_second));
      }
    }
  }
}

TEST(RuleGates, AreRightInEveryNeighbourhoodOfRulesThatPeopleUse) {
  for (const char* name :
       {"B3/S23", "B36/S23", "B2/S", "B3/S2-i34q", "B2n3/S23-q", "B2/S34H", "B1/S1V", "B013/S2",
        "B0123478/S01234678", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"}) {
    expect_exact(parse_rule(name));
  }
}

TEST(RuleGates, AreRightForRandomTablesOfAnyDensity) {
  std::mt19937 random(1);
  for (const unsigned sixty_fourths : {1, 8, 32, 56, 63}) {
    expect_exact(Rule::from_function(
        [&](unsigned cells) { return cells != 0 && random() % 64 < sixty_fourths; }));
  }
  for (int count = 0; count < 20; ++count) {
    expect_exact(Rule(LifeLike{static_cast<uint16_t>(random() & 0x1FE),
                               static_cast<uint16_t>(random() & 0x1FF)}));
  }
}

TEST(RuleGates, AreRightForRulesThatNeedNextToNone) {
  expect_exact(Rule(LifeLike{}));
  expect_exact(Rule(LifeLike{0x1FE, 0x1FF}));
  for (const unsigned copied : {Rule::centre, 1U, 0400U, 0700U}) {
    expect_exact(Rule::from_function([=](unsigned cells) { return (cells & copied) != 0; }));
  }
}

// A decision tree over the nine cells takes about 50 three-input gates for either.
TEST(RuleGates, AreFewForARuleThatIsNearlyLife) {
  for (const char* name : {"B3/S2-i34q", "B2n3/S23-q"}) {
    EXPECT_LE(minimised_gates(parse_rule(name), GateInputs::three).count(), 16) << name;
    EXPECT_LE(minimised_gates(parse_rule(name), GateInputs::two).count(), 28) << name;
  }
}

}  // namespace
}  // namespace warplife
