#pragma once

#include <string>
#include <string_view>

#include "core/measure/export.hpp"

namespace warplife {

std::string machine_lines(const measure::Machine& machine);

// Nothing if there are no lines.
std::string section(std::string_view title, const std::string& lines);

// A report for reading at a terminal: the machine, a table for each size, then what they show.
std::string bench_table(const measure::Report& report, const measure::Machine& machine);

}  // namespace warplife
