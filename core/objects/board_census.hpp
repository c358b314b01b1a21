// The objects on a board that is known to repeat as a whole, whatever its edges.
#pragma once

#include "core/objects/clusters.hpp"

namespace warplife::objects {

// A cluster counts as repeating only if it does on the board as it would on the plane. The others
// need the edges, or are too large to hold.
Clusters clusters_of_repeating(const Field& field, int64_t period);

}  // namespace warplife::objects
