// Reports as files, with the machine that made them.
#pragma once

#include <optional>
#include <string>

#include "core/life/hardware.hpp"
#include "core/measure/contest.hpp"
#include "core/measure/json.hpp"

namespace warplife::measure {

struct Machine {
  std::string cpu;
  std::string simd;  // The instruction set that cpu-simd uses.
  int threads = 0;   // That a CPU engine may use.
  std::optional<GpuInfo> gpu;
  std::optional<HardwareLimits> limits;
};

Json machine_fields(const Machine& machine);

// What every kind of report has: its format, the machine, and lists for results and the skipped.
Json empty_report(const Machine& machine, bool complete);

Json report_fields(const Report& report, const Machine& machine);

// Those fields, and a newline.
std::string to_json(const Report& report, const Machine& machine);

// A header, then a row for each engine that ran. Every row names the machine, so files can be
// joined.
std::string to_csv(const Report& report, const Machine& machine);

}  // namespace warplife::measure
