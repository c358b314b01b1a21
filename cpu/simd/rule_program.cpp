#include "cpu/simd/rule_program.hpp"

#include <algorithm>

namespace warplife::cpu::simd {
namespace {

// The wire that gives gate's result. A gate that would choose between equals, merely repeat its
// choice, or duplicate another is not added.
uint8_t wire_for(RuleProgram::Gate gate, std::vector<RuleProgram::Gate>& gates) {
  if (gate.if_clear == gate.if_set) return gate.if_set;
  if (gate.if_clear == 0 && gate.if_set == 1) return gate.choice;
  auto found = std::ranges::find(gates, gate);
  if (found == gates.end()) found = gates.insert(found, gate);
  return RuleProgram::first_gate + (found - gates.begin());
}

// Halves a truth table once for each input, replacing each pair of entries by a choice.
RuleProgram from_table(RuleProgram::Kind kind, std::vector<uint8_t> wires) {
  RuleProgram program{.kind = kind};
  for (uint8_t input = RuleProgram::first_input; wires.size() > 1; ++input) {
    for (size_t pair = 0; pair < wires.size() / 2; ++pair) {
      wires[pair] = wire_for({wires[2 * pair], wires[2 * pair + 1], input}, program.gates);
    }
    wires.resize(wires.size() / 2);
  }
  program.output = wires.front();
  return program;
}

}  // namespace

double RuleProgram::gate_count() const {
  const double adders = kind == Kind::conway ? 7.5 : kind == Kind::totals ? 9 : 0;
  return adders + static_cast<double>(gates.size());
}

RuleProgram compile(const Rule& rule) {
  if (rule.states() > 2) {
    RuleProgram program = compile(rule.base());
    program.states = rule.states();
    return program;
  }
  const std::optional<LifeLike> counts = rule.life_like();
  if (counts == conway) return {};
  std::vector<uint8_t> table;
  if (!counts) {
    for (unsigned cells = 0; cells < Rule::neighbourhoods; ++cells) {
      table.push_back(rule.next(cells));
    }
    return from_table(RuleProgram::Kind::cells, table);
  }
  for (int total = 0; total < 16; ++total) {
    // Totals above 9 never occur. Repeating 8 and 9 there saves gates.
    const int possible = total > 9 ? 8 + total % 2 : total;
    table.push_back(counts->birth >> possible & 1);
    table.push_back(counts->survival << 1 >> possible & 1);
  }
  return from_table(RuleProgram::Kind::totals, table);
}

}  // namespace warplife::cpu::simd
