// Kernels for any other rule: the same templates, with the rule as their arguments, through NVRTC.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <mutex>

#include "gpu/device.hpp"
#include "gpu/kernels/fused/kernel_set.hpp"
#include "gpu/nvrtc.hpp"

namespace warplife::gpu {
namespace {

// Each is compiled once: the window makes a new engine for every timing and every new board.
std::shared_ptr<const Kernel> instantiate(const std::string& name) {
  static std::mutex mutex;
  // Never destroyed: at exit, CUDA may have shut down before these could unload.
  static auto& kernels = *new std::map<std::string, std::shared_ptr<const Kernel>>;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<const Kernel>& kernel = kernels[name];
  if (!kernel) {
    const SourceFile source{"rule.cu", R"(#include "gpu/kernels/fused/other_rules.cuh"
                                          #include "gpu/kernels/fused/strips.cuh"
                                          #include "gpu/kernels/fused/tiles.cuh"
                                          using namespace warplife::gpu;)"};
    kernel = load_kernel(compile(source, name, device().info.compute_capability));
  }
  return kernel;
}

KernelSet kernels_of(const std::string& function, int depth, double gates) {
  const auto instance = [function](const char* kernel, int number) {
    return instantiate(fmt::format("{}<RowByRow<{}>, {}>", kernel, function, number));
  };
  return {.gates = gates,
          .depth = depth,
          .strips = [=] { return instance("advance_strips", depth); },
          .tiles = [=](int rows) { return instance("advance_tiles", rows); }};
}

}  // namespace

KernelSet compiled_kernels(const Rule& rule) {
  if (const std::optional<LifeLike> counts = rule.life_like()) {
    return kernels_of(fmt::format("FixedCounts<{}, {}>", counts->birth, counts->survival), 6, 12);
  }
  // So many gates hide the memory's time already, and more stages would only add code.
  return kernels_of(fmt::format("FixedTable<{}ULL>", fmt::join(rule.table(), "ULL, ")), 1, 100);
}

}  // namespace warplife::gpu
