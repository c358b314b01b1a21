// JSON with whole numbers of any size, which nlohmann's values cannot hold.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "core/base/plane.hpp"

namespace warplife::measure {

using Json = nlohmann::ordered_json;

// Only `dump` writes these as they are meant.
Json json_of(const Int& number);
Json json_of(const Box& box);  // Null if it is empty.

// On one line, or else a value to a line. Text that is not UTF-8 is mended.
enum class Layout { compact, indented };
std::string dump(const Json& value, Layout layout = Layout::compact);

}  // namespace warplife::measure
