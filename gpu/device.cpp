#include "gpu/device.hpp"

#include <fmt/format.h>

#include <atomic>
#include <fstream>
#include <variant>

#include "core/base/error.hpp"
#include "gpu/advice.hpp"
#include "gpu/gpu.hpp"
#include "gpu/kernels/board.hpp"
#include "gpu/launch.hpp"
#include "gpu/limits/probes.hpp"

namespace warplife::gpu {
namespace {

// Left to the display, to staging buffers and to the kernels' own code.
constexpr uint64_t spare_bytes = uint64_t{128} << 20;

constexpr Seconds usual_start{0.3};

std::string describe_driver(int version) {
  std::string release;  // CUDA itself only tells which CUDA the driver supports.
  std::ifstream("/sys/module/nvidia/version") >> release;
  return release.empty() ? cuda_version(version)
                         : fmt::format("{} ({})", release, cuda_version(version));
}

// The device, or the reason why there is none.
std::variant<Device, std::string> find_device() {
  int driver = 0;
  int count = 0;
  cudaDriverGetVersion(&driver);
  const cudaError_t status = cudaGetDeviceCount(&count);
  // With no driver at all, the status says that the driver is too old.
  if (driver == 0 || status == cudaErrorNoDevice) return "no NVIDIA GPU or driver was found";
  if (status == cudaErrorInsufficientDriver) return old_driver_advice(driver, CUDART_VERSION);
  try {
    check(status, "start");
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, 0), "inspect the GPU");
    const int capability = 10 * properties.major + properties.minor;
    if (!has_code_for_device()) {
      return missing_code_advice(properties.name, capability, CUDART_VERSION);
    }
    return Device{
        {properties.name, describe_driver(driver), capability, properties.multiProcessorCount},
        properties.maxThreadsPerMultiProcessor,
        static_cast<uint64_t>(properties.l2CacheSize)};
  } catch (const Error& error) {
    return error.what();
  }
}

std::atomic<bool> started = false;

const std::variant<Device, std::string>& found_device() {
  static const std::variant<Device, std::string> found = find_device();
  started = true;
  return found;
}

uint64_t free_device_bytes() {
  size_t free = 0;
  size_t total = 0;
  if (device_unavailable()) return 0;
  check(cudaMemGetInfo(&free, &total), "tell the free memory");
  return free - std::min<uint64_t>(free, spare_bytes);
}

}  // namespace

std::optional<std::string> device_unavailable() {
  if (const auto* reason = std::get_if<std::string>(&found_device())) return *reason;
  if (sticky_error() == cudaSuccess) return std::nullopt;
  return fmt::format("the GPU stopped ({}); restart warplife to use it again",
                     cudaGetErrorString(sticky_error()));
}

const Device& device() {
  if (const auto* reason = std::get_if<std::string>(&found_device())) throw Error(*reason);
  return std::get<Device>(found_device());
}

Processor device_processor() {
  return {true, device_unavailable, free_device_bytes,
          [] { return started ? Seconds(0) : usual_start; }};
}

std::optional<GpuInfo> info() {
  return device_unavailable() ? std::nullopt : std::optional(device().info);
}

KernelResources describe_resources(const Launch& shape, int registers, int static_shared_bytes,
                                   int resident_blocks) {
  const int threads = static_cast<int>(shape.block.x * shape.block.y);
  return {.registers_per_thread = registers,
          .shared_bytes_per_block = static_shared_bytes + static_cast<int>(shape.shared_bytes),
          .threads_per_block = threads,
          .occupancy = static_cast<double>(resident_blocks * round_up(threads, warp_lanes)) /
                       device().threads_per_multiprocessor};
}

}  // namespace warplife::gpu
