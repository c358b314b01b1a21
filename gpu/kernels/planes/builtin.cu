// The kernels that are built into the program.
#include "gpu/kernel.hpp"
#include "gpu/kernels/planes/kernels.hpp"
#include "gpu/kernels/planes/pipeline.cuh"

namespace warplife::gpu {
namespace {

template <typename Circuit>
BuiltinPlanes built_in(double gates) {
  return {builtin_kernel(advance_planes<Circuit, 1>), gates};
}

}  // namespace

BuiltinPlanes builtin_planes(const Rule& rule) {
  if (rule.family() == Family::table) return built_in<AnyCounting>(20.0 + 50 * rule.states());
  const bool counts = two_state_part(rule).life_like().has_value();
  if (rule.family() == Family::history) {
    return counts ? built_in<Marking<AnyCounts>>(38) : built_in<Marking<AnyTable>>(710);
  }
  return counts ? built_in<Ageing<AnyCounts>>(60) : built_in<Ageing<AnyTable>>(730);
}

}  // namespace warplife::gpu
