#pragma once

#include <functional>
#include <string>

namespace warplife {

enum class Severity { info, warning, error };

// Tells the user of something that is no reason to stop.
using Say = std::function<void(Severity, std::string)>;

}  // namespace warplife
