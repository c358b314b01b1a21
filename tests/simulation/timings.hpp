// Waiting for the engine list's figures, and reading them.
#pragma once

#include <algorithm>
#include <string_view>

#include "tests/support/driver.hpp"

namespace warplife {

inline const Status& all_timed(Driver& sim) {
  return sim.wait_for([](const Status& now) { return !now.timings_pending; });
}

inline const EngineStatus& row(const Status& status, std::string_view name) {
  const auto is_it = [&](const EngineStatus& one) { return one.info->name == name; };
  return status.engines.at(std::ranges::find_if(status.engines, is_it) - status.engines.begin());
}

}  // namespace warplife
