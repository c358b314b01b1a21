// What core/measure needs from the layers above it.
#pragma once

#include <memory>
#include <optional>

#include "core/measure/export.hpp"

namespace warplife {

measure::Machine this_machine(const EngineOptions& options, std::optional<HardwareLimits> limits);

// For measure::Settings::mark_phase: an NVTX range.
std::shared_ptr<void> mark_for_profiler(const char* phase);

}  // namespace warplife
