// Kernels for any other rule: the same templates, with the rule as their arguments, through NVRTC.
#pragma once

#include <memory>
#include <string>

#include "core/life/rule.hpp"
#include "gpu/gpu.hpp"

namespace warplife::gpu {

class Kernel;

// A rule's circuit, and the C++ expressions that name its kernels.
struct RuleCircuit {
  std::string type;
  int depth = 0;
  double gates = 0;        // For each word of cells.
  bool sums_rows = false;  // Whether its digest is a RowSum.

  std::string strips_kernel(bool dead_edges) const;
  std::string tiles_kernel(int rows_per_thread, bool dead_edges) const;
  std::string sparse_kernel() const;
  std::string soups_kernel() const;
};

// The one with the fewest gates.
RuleCircuit circuit_of(const Rule& rule);

// The adders that serve any Life-like rule. They take more gates, and the fewest registers.
RuleCircuit counting_circuit_of(LifeLike counts);

// Needs no GPU. Throws Error.
KernelBinary compile_rule_kernel(const std::string& kernel, int compute_capability);

// Compiled for this GPU, and loaded. Throws Error.
std::shared_ptr<const Kernel> rule_kernel(const std::string& name);

}  // namespace warplife::gpu
