// The costly step: proving, on a copy, that a board has ended.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include "core/base/clock.hpp"
#include "core/ending/ending.hpp"

namespace warplife {

namespace objects {
struct Ash;
}

struct Finding {
  Ending ending;
  std::shared_ptr<const objects::Ash> ash;  // On the plane, unless the ending is exact already.
};

// It owns its copy, so any thread may call it, once. After a stop request it finds nothing.
using EndCheck = std::function<std::optional<Finding>(const std::stop_token&)>;

// A period up to this is found whatever the effort.
inline constexpr int64_t periods_always_found = 32;

// The search for a longer one ends at either limit.
struct Effort {
  Int longest_period;
  Seconds time = Seconds::max();
};

}  // namespace warplife
