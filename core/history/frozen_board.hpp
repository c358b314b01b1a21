// A world's cells as of one moment, taken with the least delay to the simulation. Reading a large
// board from the GPU takes many frames, so it is first copied within the GPU, which takes less than
// one, and another thread reads the copy.
#pragma once

#include <memory>
#include <stop_token>

#include "core/life/world.hpp"

namespace warplife {

class FrozenBoard {
 public:
  FrozenBoard(const World& world, Rect live);

  bool on_host() const { return copy_ == nullptr; }

  // Once, on any thread. After a stop request the cells are incomplete.
  Pattern take(const std::stop_token& stop);

 private:
  Pattern pattern_;
  std::unique_ptr<Engine> copy_;
};

}  // namespace warplife
