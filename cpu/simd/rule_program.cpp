#include "cpu/simd/rule_program.hpp"

#include "cpu/simd/layout.hpp"

namespace warplife::cpu::simd {

RuleProgram compile(const Rule& rule, const std::string& target) {
  const InstructionSet* set = instruction_set(target);
  const GateInputs inputs = set != nullptr ? set->inputs : GateInputs::two;
  const Rule base = rule.states() > 2 ? rule.base() : rule;
  if (base.life_like() == conway) {
    return {.states = rule.states(), .gate_count = inputs == GateInputs::three ? 7.5 : 15.5};
  }
  const auto code_for = [&](ColumnShape shape) { return column_code(base, shape, set); };
  return {.kind = RuleProgram::Kind::gates,
          .for_blocks = code_for({.rows = block_rows, .pitch = sizeof(Row)}),
          .for_wires = code_for(wire_shape),
          .states = rule.states(),
          .gate_count = static_cast<double>(minimised_gates(base, inputs).count())};
}

}  // namespace warplife::cpu::simd
