// The stretches of generations that an engine which leaps has covered, and what they cost it. A
// dense engine might need years to replay one.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/clock.hpp"
#include "core/base/int.hpp"

namespace warplife {

struct Leap {
  uint64_t board = 0;  // As Lineage::board.
  Int from;
  Int to;
  Seconds took{};
};

class Leaps {
 public:
  void add(const Leap& leap);
  // The one that leads on from that generation.
  std::optional<Leap> at(uint64_t board, const Int& generation) const;
  void drop_after(uint64_t board, const Int& generation);

 private:
  std::vector<Leap> leaps_;
};

}  // namespace warplife
