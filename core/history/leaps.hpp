// The stretches of generations that an engine which skips work has covered, and what they cost it.
// Another engine might need years to replay one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/clock.hpp"
#include "core/base/int.hpp"

namespace warplife {

struct Leap {
  uint64_t board = 0;  // As Lineage::board.
  std::string engine;
  Int from;
  Int to;
  Seconds took{};

  bool leads_on_from(uint64_t on_board, const Int& generation) const {
    return board == on_board && from <= generation && generation < to;
  }
};

class Leaps {
 public:
  void add(const Leap& leap);
  // The one that leads furthest on from that generation.
  std::optional<Leap> at(uint64_t board, const Int& generation) const;
  // Whether that engine has had the board at that generation.
  bool held_by(const std::string& engine, uint64_t board, const Int& generation) const;
  bool any_between(uint64_t board, const Int& from, const Int& to) const;
  void drop(const Leap& leap);
  void drop_after(uint64_t board, const Int& generation);

 private:
  std::vector<Leap> leaps_;
};

}  // namespace warplife
