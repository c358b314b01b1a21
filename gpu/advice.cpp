#include "gpu/advice.hpp"

#include <fmt/format.h>

namespace warplife::gpu {
namespace {

constexpr int cuda_12 = 12000;
constexpr int cuda_13 = 13000;
constexpr int oldest_card_of_cuda_12 = 50;
constexpr int oldest_card_of_cuda_13 = 75;
constexpr std::string_view use_cuda_12 = "build with CUDA 12: WARPLIFE_CONDA=1 ./run";

}  // namespace

std::string cuda_version(int version) {
  return fmt::format("CUDA {}.{}", version / 1000, version % 1000 / 10);
}

std::string old_driver_advice(int driver_version, int toolkit_version) {
  const std::string problem =
      fmt::format("the NVIDIA driver supports {}, and this build needs {}; update the driver",
                  cuda_version(driver_version), cuda_version(toolkit_version));
  return driver_version >= cuda_12 ? fmt::format("{}, or {}", problem, use_cuda_12)
                                   : fmt::format("{} (a card before sm_{} has none that new)",
                                                 problem, oldest_card_of_cuda_12);
}

std::string missing_code_advice(std::string_view card, int capability, int toolkit_version) {
  const std::string named = fmt::format("the {} (sm_{})", card, capability);
  if (capability < oldest_card_of_cuda_12) {
    return named + " is too old for CUDA 12, the oldest that warplife builds with";
  }
  if (toolkit_version >= cuda_13 && capability < oldest_card_of_cuda_13) {
    return fmt::format("{} is too old for {}; {}", named, cuda_version(toolkit_version),
                       use_cuda_12);
  }
  return fmt::format(
      "this build has no code that {} can run; build with WARPLIFE_CUDA_ARCH={} ./run", named,
      capability);
}

}  // namespace warplife::gpu
