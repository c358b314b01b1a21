#include "gpu/kernels/fused/compiled.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <map>
#include <mutex>

#include "core/life/circuit/circuit.hpp"
#include "gpu/device.hpp"
#include "gpu/kernels/fused/kernel_set.hpp"
#include "gpu/nvrtc.hpp"

namespace warplife::gpu {
namespace {

std::string spelled(const std::vector<Gate>& gates) {
  std::vector<std::string> each;
  each.reserve(gates.size());
  for (const auto& [inputs, table] : gates) {
    each.push_back(fmt::format("Lop<{}, {}>", table, fmt::join(inputs, ", ")));
  }
  return fmt::format("Gates<{}>", fmt::join(each, ", "));
}

// What a stage keeps for each word of cells: of one row, what is asked of the row above, and of the
// next, that and what is asked of the cell's own.
int words_kept(const RuleGates& gates) {
  unsigned above = 0;
  unsigned level = 0;
  for (const Gate& gate : gates.of_square) {
    for (const int wire : gate.inputs) {
      if (wire < 2 * gates.row_wires()) {
        (wire < gates.row_wires() ? above : level) |= 1U << wire % gates.row_wires();
      }
    }
  }
  return std::popcount(above) + std::popcount(above | level);
}

// As many stages as fit the registers. Many gates hide the memory's time with few, and more would
// only add code.
int depth_for(const RuleGates& gates) {
  if (gates.count() <= 13 && words_kept(gates) <= 7) return 6;
  return gates.count() <= 24 ? 4 : gates.count() <= 48 ? 2 : 1;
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

std::string RuleCircuit::strips_kernel(bool dead_edges) const {
  return fmt::format("advance_strips<RowByRow<{}>, {}, {}>", type, depth, dead_edges);
}

std::string RuleCircuit::tiles_kernel(int rows_per_thread, bool dead_edges) const {
  return fmt::format("advance_tiles<RowByRow<{}>, {}, {}>", type, rows_per_thread, dead_edges);
}

std::string RuleCircuit::sparse_kernel() const {
  return fmt::format("sparse::advance_awake<RowByRow<{}>>", type);
}

std::string RuleCircuit::soups_kernel() const {
  return fmt::format("soups::settle_soups<RowByRow<{}>>", type);
}

RuleCircuit counting_circuit_of(LifeLike counts) {
  // It needs two more gates if it must tell eight neighbours from none.
  const auto tells = [](unsigned set) { return ((set >> 8 ^ set) & 1) != 0; };
  return {.type = fmt::format("FixedCounts<{}, {}>", counts.birth, counts.survival),
          .depth = 6,
          .gates = tells(counts.birth) || tells(counts.survival) ? 13.0 : 11.0,
          .sums_rows = true};
}

RuleCircuit circuit_of(const Rule& rule) {
  const RuleGates gates = minimised_gates(rule, GateInputs::three);
  RuleCircuit own{
      .type = fmt::format("FixedGates<{}, {}>", spelled(gates.of_row), spelled(gates.of_square)),
      .depth = depth_for(gates),
      .gates = static_cast<double>(gates.count())};
  if (const std::optional<LifeLike> counts = rule.life_like()) {
    RuleCircuit adders = counting_circuit_of(*counts);
    if (adders.gates <= own.gates || adders.depth > own.depth) return adders;
  }
  return own;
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
  // A long circuit would take long to compile for many rows, and gains little from them.
  const uint32_t rows = circuit.gates <= 24 ? row_choices<2, 6, 12> : row_choices<2, 4>;
  return {.gates = circuit.gates,
          .depth = circuit.depth,
          .tile_kinds = {rows, circuit.sums_rows},
          .strips = [=](bool dead) { return rule_kernel(circuit.strips_kernel(dead)); },
          .tiles = [=](int count,
                       bool dead) { return rule_kernel(circuit.tiles_kernel(count, dead)); }};
}

}  // namespace warplife::gpu
