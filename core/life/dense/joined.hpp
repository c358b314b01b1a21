// Klein bottles, cross-surfaces, spheres and shifted tori, for every dense engine at once.
//
// The engine gets a torus two cells wider and higher. Those last two columns and rows lie beyond
// one side of the board and, through the seam, before the other, so they are a halo all round. It
// is refilled before each generation, which holds any engine to one generation a pass.
#pragma once

#include <array>
#include <functional>
#include <memory>

#include "core/life/engine.hpp"

namespace warplife {

// A board's outermost cells, which are all that its halo copies.
class Rim {
 public:
  Rim(const BoardSpec& spec, const std::function<Bitmap(Rect)>& read);

  int state_beyond(Point cell) const;  // For a cell that is one off the board.

 private:
  Size size_;
  Topology topology_;
  Bitmap top_;
  Bitmap bottom_;
  Bitmap left_;
  Bitmap right_;
};

// What an engine is really asked for. It is `spec`, unless the edges are joined.
BoardSpec with_halo(const BoardSpec& spec);

std::unique_ptr<Engine> join_edges(std::unique_ptr<Engine> with_halo, const BoardSpec& spec);

}  // namespace warplife
