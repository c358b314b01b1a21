// Measurements in words, the same in the window and at the terminal.
#pragma once

#include <string>
#include <string_view>

#include "core/life/auto/demand.hpp"
#include "core/measure/analysis.hpp"
#include "core/measure/measurement.hpp"
#include "core/measure/verdict.hpp"

namespace warplife::measure {

// Three significant digits: 0.000123, 45.6, 7890. An exponent only where zeros would have to be
// counted: 1.23e-30, 4.56e12.
std::string format_figure(double value);

// With a metric prefix, ready for a unit: "52.1 T", "830 ".
std::string format_metric(double value);

// Of a share: 4.4%, 68%.
std::string format_percent(double share);

std::string_view to_string(Bound bound);

// Rows of '.' and 'o', separated by '/'.
std::string format_neighbourhood(unsigned neighbourhood);

// What the time of an engine that is not dense stands for, in a sentence or two.
std::string describe_method(const Measurement& result);
// "cold, over 1,536 from generation 4,000"
std::string method_in_brief(const Measurement& result);

// "Left fused at generation 4,608, to go 3.10× as fast."
std::string describe(const EngineMove& move);

std::string describe(const Verdict& verdict);
std::string describe(const Mismatch& mismatch);

// "from about 180x180", to follow "overtakes".
std::string describe(const Crossover& crossover);

}  // namespace warplife::measure
