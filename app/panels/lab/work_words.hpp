// The work map in words, for someone who has never programmed a GPU.
#pragma once

#include <string>

#include "core/life/work_map.hpp"

namespace warplife::panels {

// "16 blocks of 128 threads, in 1 launch for each generation."
std::string describe_launches(const WorkMap& map);

// "32 sectors, 3% used"
std::string traffic_in_brief(const Traffic& traffic);

// Why a load by this many lanes costs what it does.
std::string explain_traffic(const WorkMap& map, const Traffic& traffic, size_t lanes);

}  // namespace warplife::panels
