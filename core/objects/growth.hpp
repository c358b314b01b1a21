// Proving that a pattern grows for ever, as guns and puffers do.
//
// An engine is cells that, run alone for a period, give themselves again and some output. If the
// output only repeats, and neither it nor anything else on the plane ever meets the engine, other
// output or each other, then every period is like the first.
#pragma once

#include <optional>
#include <vector>

#include "core/objects/cycle.hpp"

namespace warplife::objects {

struct Emitter {
  Track engine;
  std::vector<Track> output;  // Of its first period. Each starts at the end of that.
  // If the output is not separate objects, but one more stretch of an unbroken trail: the trail so
  // far.
  std::optional<Track> trail;
};

// `rhythm` is the period of the population's growth, and `age` the generations that it took to
// show. The longer those are, the further ahead this looks. Empty if nothing is proven.
std::vector<Emitter> prove_growth(const Field& field, int64_t rhythm, int64_t age);

}  // namespace warplife::objects
