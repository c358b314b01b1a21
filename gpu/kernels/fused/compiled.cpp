#include "gpu/kernels/fused/compiled.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <mutex>
#include <set>
#include <string_view>

#include "gpu/device.hpp"
#include "gpu/kernels/fused/kernel_set.hpp"
#include "gpu/nvrtc.hpp"

namespace warplife::gpu {
namespace {

// FixedCounts needs two more if it must tell eight neighbours from none.
double gates_of(LifeLike counts) {
  const auto tells = [](unsigned set) { return ((set >> 8 ^ set) & 1) != 0; };
  return tells(counts.birth) || tells(counts.survival) ? 13 : 11;
}

// What is left of FixedTable's tree once the compiler has merged the branches that are alike, and
// dropped the choices that make no difference.
double gates_of(const Rule& rule) {
  std::string bytes(Rule::neighbourhoods / 8, 0);
  for (unsigned cells = 0; cells < Rule::neighbourhoods; ++cells) {
    if (rule.next(cells)) bytes[cells / 8] = static_cast<char>(bytes[cells / 8] | 1 << cells % 8);
  }
  std::set<std::string_view> branches;
  for (size_t length = 1; length <= bytes.size(); length *= 2) {
    for (size_t first = 0; first < bytes.size(); first += length) {
      const std::string_view branch = std::string_view(bytes).substr(first, length);
      const bool needs_gate = length == 1
                                  ? branch[0] != 0 && branch[0] != '\xFF'
                                  : branch.substr(0, length / 2) != branch.substr(length / 2);
      if (needs_gate) branches.insert(branch);
    }
  }
  return static_cast<double>(branches.size());
}

}  // namespace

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

std::string RuleCircuit::soups_kernel() const {
  return fmt::format("soups::settle_soups<RowByRow<{}>>", type);
}

RuleCircuit circuit_of(const Rule& rule) {
  if (const std::optional<LifeLike> counts = rule.life_like()) {
    return {fmt::format("FixedCounts<{}, {}>", counts->birth, counts->survival), 6,
            gates_of(*counts)};
  }
  // So many gates hide the memory's time already, and more stages would only add code.
  return {fmt::format("FixedTable<{}ULL>", fmt::join(rule.table(), "ULL, ")), 1, gates_of(rule)};
}

KernelBinary compile_rule_kernel(const std::string& kernel, int compute_capability) {
  const SourceFile source{"rule.cu", R"(#include "gpu/kernels/fused/other_rules.cuh"
                                        #include "gpu/kernels/fused/strips.cuh"
                                        #include "gpu/kernels/fused/tiles.cuh"
                                        #include "gpu/kernels/planes/pipeline.cuh"
                                        #include "gpu/kernels/soups/settle.cuh"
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
