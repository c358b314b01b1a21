// Why's bars: what holds an engine back, and where its time goes.
#pragma once

#include <string>
#include <string_view>

#include "core/measure/verdict.hpp"

namespace warplife::panels {

void subheading(std::string_view words);
void share_bar(std::string_view label, const std::string& note, double share, bool stressed);

void show_verdict(const measure::Measurement& result, const measure::Verdict& verdict);

}  // namespace warplife::panels
