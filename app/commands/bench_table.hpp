#pragma once

#include <string>

#include "core/measure/export.hpp"

namespace warplife {

// A report for reading at a terminal: the machine, a table for each size, then what they show.
std::string bench_table(const measure::Report& report, const measure::Machine& machine);

}  // namespace warplife
