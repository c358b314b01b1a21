// The rules that go by a name.
#pragma once

#include <optional>
#include <string_view>

namespace warplife::rules {

// The spelling of the rule that has this name.
std::optional<std::string_view> look_up(std::string_view name);

}  // namespace warplife::rules
