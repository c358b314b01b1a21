// The kernels for a rule: its own circuit, which NVRTC compiles, or one that is built in.
#pragma once

#include <memory>
#include <string>

#include "core/life/rule.hpp"

namespace warplife::gpu {

class Kernel;

struct PlaneCircuit {
  std::string type;
  int depth = 0;     // The most stages that fit in registers, or that are any use.
  double gates = 0;  // For each word of cells.

  std::string kernel(int generations) const;  // As a C++ expression.
};

// This and the next take a rule that `planes` runs.
PlaneCircuit plane_circuit_of(const Rule& rule);

// It takes the rule as data, and does one generation.
struct BuiltinPlanes {
  std::shared_ptr<const Kernel> kernel;
  double gates = 0;
};
BuiltinPlanes builtin_planes(const Rule& rule);

// What the live cells of a Generations or History rule follow.
inline Rule two_state_part(const Rule& rule) { return Rule(rule.table()); }

}  // namespace warplife::gpu
