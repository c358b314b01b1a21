// A rule of each kind that an engine could get wrong.
#pragma once

#include <string>
#include <vector>

#include "core/life/bitmap.hpp"
#include "core/life/engine_info.hpp"
#include "core/life/rule.hpp"

namespace warplife {

struct SampleRule {
  std::string name;
  Rule rule;
};

// All are other than plain.
const std::vector<SampleRule>& sample_rules();
const Rule& sample_rule(std::string_view name);

// Those of the engines that run B3/S23.
EngineTable for_life(EngineTable engines);

// About a third each are dead, alive, and in any state.
Bitmap soup_for(const Rule& rule, Size size, uint64_t seed);

}  // namespace warplife
