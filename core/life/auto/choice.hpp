// Which engine a board starts on when none was asked for by name.
#pragma once

#include "core/life/auto/estimate.hpp"

namespace warplife {

// A large field of random cells, or what looks like one, is a soup.
Ground ground_of(const Topology& edges, const Extent& extent);

// The most preferred row with no obstacle. If there is none, the row whose obstacle is most worth
// hearing.
const EngineInfo& default_engine(const EngineTable& table, const BoardSpec& spec,
                                 Ground ground = Ground::soup, const Box& live = {});

// For a job of known length: the row that is guessed to end it soonest, CUDA's start included. Null
// if there is none to tell of.
const EngineInfo* quickest_engine(const EngineTable& table, const Survey& board,
                                  const Int& generations);

}  // namespace warplife
