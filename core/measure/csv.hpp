// Flat JSON objects as lines of CSV. No text in them is taken for a formula.
#pragma once

#include <string>

#include "core/measure/json.hpp"

namespace warplife::measure {

std::string csv_header(const Json& row);
std::string csv_line(const Json& row);

}  // namespace warplife::measure
