// Flat JSON objects as lines of CSV. No text in them is taken for a formula.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace warplife::measure {

std::string csv_header(const nlohmann::ordered_json& row);
std::string csv_line(const nlohmann::ordered_json& row);

}  // namespace warplife::measure
