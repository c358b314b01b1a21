// A copy of a world's cells on the same engine, for another thread to run.
#pragma once

#include <memory>
#include <stop_token>

#include "core/life/world.hpp"

namespace warplife {

class Replica {
 public:
  // A board on the GPU is copied there. Throws OutOfMemory if there is no room for a second.
  explicit Replica(const World& world);

  const Rule& rule() const { return rule_; }
  const Int& generation() const { return generation_; }
  Extent extent() const { return universe_->extent(); }
  Cells cells() const { return universe_->read(extent().bounds); }
  Pattern pattern() const { return {.cells = cells(), .rule = rule_, .generation = generation_}; }

  // False after a stop request, which leaves it somewhere on the way.
  bool advance(const Int& generations, const std::stop_token& stop);

 private:
  Rule rule_;
  Int generation_;
  std::unique_ptr<Universe> universe_;
};

}  // namespace warplife
