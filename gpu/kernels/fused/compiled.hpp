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
  double gates = 0;  // For each word of cells.

  std::string strips_kernel() const;
  std::string tiles_kernel(int rows_per_thread) const;
  std::string sparse_kernel() const;
  std::string soups_kernel() const;
};

RuleCircuit circuit_of(const Rule& rule);

// Needs no GPU. Throws Error.
KernelBinary compile_rule_kernel(const std::string& kernel, int compute_capability);

// Compiled for this GPU, and loaded. Throws Error.
std::shared_ptr<const Kernel> rule_kernel(const std::string& name);

}  // namespace warplife::gpu
