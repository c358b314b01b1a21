#pragma once

#include "core/life/rule.hpp"
#include "core/life/topology.hpp"

namespace warplife {

// Along an open axis, the size is only that of the board that holds the cells for now.
struct BoardSpec {
  Size size;
  Topology edges;
  Rule rule;

  bool operator==(const BoardSpec&) const = default;
};

}  // namespace warplife
