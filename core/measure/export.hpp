// Reports as files, with the machine that made them.
#pragma once

#include <optional>
#include <string>

#include "core/hardware.hpp"
#include "core/measure/contest.hpp"

namespace warplife::measure {

struct Machine {
  std::string cpu;
  int threads = 0;  // That a CPU engine may use.
  std::optional<GpuInfo> gpu;
  std::optional<HardwareLimits> limits;
};

// This machine's CPU, with no GPU filled in.
Machine host_machine(const EngineOptions& options);

// {"machine": {...}, "results": [...], ...} and a newline.
std::string to_json(const Report& report, const Machine& machine);

// A header, then a row for each result. Every row names the machine, so files can be joined.
std::string to_csv(const Report& report, const Machine& machine);

}  // namespace warplife::measure
