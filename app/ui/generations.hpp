// Generations as the window writes them, so that a single step always shows, and as it reads them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/int.hpp"

namespace warplife::ui {

// With commas up to 12 digits. Beyond, "2^100 + 1" near a power, and else "1.27e30 …5376".
std::string generation_text(const Int& generation);

// Takes any of those that is exact. Throws Error for other text.
Int read_generation(std::string_view text);

// "+7" or "-2^40". None for text that starts with no sign.
std::optional<Int> read_distance(std::string_view text);

}  // namespace warplife::ui
