// The card's ceilings, measured rather than read off a data sheet.
#include "gpu/device.hpp"
#include "gpu/gpu.hpp"
#include "gpu/kernel.hpp"
#include "gpu/limits/probes.hpp"
#include "gpu/resources.hpp"

namespace warplife::gpu {

std::optional<HardwareLimits> measure_limits() {
  if (device_unavailable()) return std::nullopt;
  const ProfilerRange range("measure limits");
  const Stream stream;
  const Stopwatch stopwatch;
  const auto best_seconds = [&](auto queue) {
    Seconds best = Seconds::max();
    for (int run = 0; run < 5; ++run) best = std::min(best, stopwatch.time(stream, queue));
    return best.count();
  };

  // Far larger than any cache, if there is room.
  const uint64_t half = std::clamp<uint64_t>(device_processor().free_bytes() / 4, 1 << 20, 1 << 30);
  const DeviceBuffer buffer(2 * half);
  auto* bytes = buffer.as<uint8_t>();
  stream.zero(bytes, buffer.bytes());
  const double copy_seconds = best_seconds([&] {
    check(cudaMemcpyAsync(bytes + half, bytes, half, cudaMemcpyDefault, stream.get()),
          "copy memory");
  });

  double operations = 0;
  const double logic_seconds = best_seconds([&] {
    operations =
        queue_logic_probe(device().info.multiprocessors, buffer.as<uint32_t>(), stream.get());
  });

  constexpr int launches = 500;
  const double launch_seconds = best_seconds([&] {
    for (int i = 0; i < launches; ++i) queue_empty_probe(stream.get());
  });

  const auto seconds_between = [&](bool early) {
    Seconds best = Seconds::max();
    for (int run = 0; run < 3; ++run) {
      queue_hold(stream.get());
      best = std::min(best, stopwatch.time(stream, [&] {
        for (int i = 0; i < launches_in_a_hold; ++i) queue_empty_probe(stream.get(), early);
      }));
    }
    return best.count() / launches_in_a_hold;
  };

  double cached = 0;
  const double cache_seconds = best_seconds([&] {
    cached = queue_cache_probe(device().info.multiprocessors, bytes,
                               std::min(device().cache_bytes / 4, buffer.bytes()), stream.get());
  });

  return HardwareLimits{.bytes_per_second = 2.0 * half / copy_seconds,
                        .operations_per_second = operations / logic_seconds,
                        .seconds_per_launch = launch_seconds / launches,
                        .seconds_between_kernels = seconds_between(false),
                        .seconds_between_early_kernels = seconds_between(
                            device().info.compute_capability >= first_to_launch_early),
                        .cache_bytes = static_cast<double>(device().cache_bytes),
                        .cache_bytes_per_second = cached / cache_seconds};
}

}  // namespace warplife::gpu
