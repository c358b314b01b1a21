#include "app/machine/machine.hpp"

#include <sys/utsname.h>

#include <fstream>

#include "core/base/text.hpp"
#include "cpu/simd/targets.hpp"
#include "gpu/gpu.hpp"

namespace warplife {
namespace {

// Arm kernels give no model name, and the architecture then has to do.
std::string cpu_name() {
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line);) {
    if (line.starts_with("model name")) {
      return std::string(trimmed(line.substr(line.find(':') + 1)));
    }
  }
  utsname system{};
  uname(&system);
  return system.machine;
}

}  // namespace

measure::Machine this_machine(const EngineOptions& options, std::optional<HardwareLimits> limits) {
  return {.cpu = cpu_name(),
          .simd = cpu::simd::current_target(),
          .threads = options.thread_count(),
          .gpu = gpu::info(),
          .limits = limits};
}

std::shared_ptr<void> mark_for_profiler(const char* phase) {
  return std::make_shared<gpu::ProfilerRange>(phase);
}

}  // namespace warplife
