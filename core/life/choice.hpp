// Which engine a board gets when none was asked for by name.
#pragma once

#include "core/life/universe.hpp"

namespace warplife {

// A large field of random cells, or what looks like one, is a soup.
Ground ground_of(Edges edges, const Extent& extent);

// The most preferred row with no obstacle. If there is none, the row whose obstacle is most worth
// hearing.
const EngineInfo& default_engine(const EngineTable& table, const BoardSpec& spec,
                                 Ground ground = Ground::soup, const Box& live = {});

}  // namespace warplife
