// The objects on a board that is known to repeat as a whole, whatever its edges.
#pragma once

#include "core/objects/census.hpp"

namespace warplife::objects {

struct BoardParts {
  std::vector<Track> repeating;  // Each does on the board, for ever, as it would on the plane.
  std::vector<Lump> lumps;       // They need the edges, or are too large to hold.
};

BoardParts parts_of_repeating(const Field& field, int64_t period);

}  // namespace warplife::objects
