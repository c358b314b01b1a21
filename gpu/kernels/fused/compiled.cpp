#include "gpu/kernels/fused/compiled.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <mutex>

#include "gpu/device.hpp"
#include "gpu/kernels/fused/kernel_set.hpp"
#include "gpu/nvrtc.hpp"

namespace warplife::gpu {

// Each is compiled once: the window makes a new engine for every timing and every new board.
std::shared_ptr<const Kernel> rule_kernel(const std::string& name) {
  static std::mutex mutex;
  // Never destroyed: at exit, CUDA may have shut down before these could unload.
  static auto& kernels = *new std::map<std::string, std::shared_ptr<const Kernel>>;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<const Kernel>& kernel = kernels[name];
  if (!kernel) kernel = load_kernel(compile_rule_kernel(name, device().info.compute_capability));
  return kernel;
}

std::string RuleCircuit::strips_kernel() const {
  return fmt::format("advance_strips<RowByRow<{}>, {}>", type, depth);
}

std::string RuleCircuit::tiles_kernel(int rows_per_thread) const {
  return fmt::format("advance_tiles<RowByRow<{}>, {}>", type, rows_per_thread);
}

std::string RuleCircuit::sparse_kernel() const {
  return fmt::format("sparse::advance_awake<RowByRow<{}>>", type);
}

RuleCircuit circuit_of(const Rule& rule) {
  if (const std::optional<LifeLike> counts = rule.life_like()) {
    return {fmt::format("FixedCounts<{}, {}>", counts->birth, counts->survival), 6, 12};
  }
  // So many gates hide the memory's time already, and more stages would only add code.
  return {fmt::format("FixedTable<{}ULL>", fmt::join(rule.table(), "ULL, ")), 1, 100};
}

KernelBinary compile_rule_kernel(const std::string& kernel, int compute_capability) {
  const SourceFile source{"rule.cu", R"(#include "gpu/kernels/fused/other_rules.cuh"
                                        #include "gpu/kernels/fused/strips.cuh"
                                        #include "gpu/kernels/fused/tiles.cuh"
                                        #include "gpu/kernels/sparse/pass.cuh"
                                        using namespace warplife::gpu;)"};
  return compile(source, kernel, compute_capability);
}

KernelSet compiled_kernels(const Rule& rule) {
  const RuleCircuit circuit = circuit_of(rule);
  return {.gates = circuit.gates,
          .depth = circuit.depth,
          .strips = [=] { return rule_kernel(circuit.strips_kernel()); },
          .tiles = [=](int rows) { return rule_kernel(circuit.tiles_kernel(rows)); }};
}

}  // namespace warplife::gpu
