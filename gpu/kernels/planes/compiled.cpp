// A rule's own circuit, as template arguments for NVRTC.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "gpu/kernels/fused/compiled.hpp"
#include "gpu/kernels/planes/job.hpp"
#include "gpu/kernels/planes/kernels.hpp"
#include "gpu/kernels/planes/rules.hpp"

namespace warplife::gpu {
namespace {

// The stages that fit in 255 registers, by the number of planes.
constexpr std::array<int, most_planes + 1> depth_with = {0, 7, 6, 4, 3, 3, 2, 2, 2};

// A long circuit hides the memory's time with fewer, and more would only add code.
int useful_depth(int planes, double gates) {
  return std::clamp(static_cast<int>(80 * planes / gates), 1, depth_with[planes]);
}

PlaneCircuit counting_circuit(const CountingTable& table, int planes) {
  double gates = 8 + planes / 2.0;  // The digest and the total, and the signal.
  for (const uint64_t outcome : table.outcomes) {
    for (int plane = 0; plane < planes; ++plane) {
      const unsigned counts = counts_that_set(plane, outcome);
      gates += counts == 0 ? 0 : counts == every_count ? 0.5 : 1.5;
    }
  }
  return {
      fmt::format("FixedCounting<{}, {}ULL>", table.counted, fmt::join(table.outcomes, "ULL, ")),
      useful_depth(planes, gates), gates};
}

}  // namespace

std::string PlaneCircuit::kernel(int generations) const {
  return fmt::format("advance_planes<{}, {}>", type, generations);
}

PlaneCircuit plane_circuit_of(const Rule& rule) {
  const int planes = rule.planes();
  // With three states, a Generations rule that counts takes fewer gates as a table.
  if (rule.file() || rule.states() == 3) {
    if (const auto table = as_counting_table(*tree_of(rule)))
      return counting_circuit(*table, planes);
  }

  const std::optional<LifeLike> counts = two_state_part(rule).life_like();
  const RuleCircuit base = counts ? counting_circuit_of(*counts) : circuit_of(two_state_part(rule));
  const bool marks = rule.family() == Family::history;
  const double gates = base.gates + (marks ? 14 : 3.5 * planes - 1.5);
  // A second signal, or a digest with more than sums, takes as many registers as two planes.
  const int weight = planes + (marks ? 2 : 0) + (base.sums_rows ? 0 : 2);
  return {marks ? fmt::format("Marking<{}>", base.type)
                : fmt::format("Ageing<{}, {}>", base.type, rule.states()),
          std::min(useful_depth(planes, gates), weight <= most_planes ? depth_with[weight] : 1),
          gates};
}

}  // namespace warplife::gpu
