// Reading a tree: its counts, its cells, and a picture of it.
#pragma once

#include "core/life/bitmap.hpp"
#include "core/life/plane_view.hpp"
#include "core/life/tree/nodes.hpp"

namespace warplife::tree {

Int population(const Nodes& nodes, const Square& square);
Box bounds(const Nodes& nodes, const Square& square);

// Adds the live cells to a bitmap that lies at `corner`.
void draw(const Nodes& nodes, const Square& square, const Place& corner, Bitmap& bitmap,
          int plane = 0);

// Mean colours, as ViewImage has them, of squares that are not empty.
class Colours {
 public:
  virtual ~Colours() = default;

  virtual uint32_t of_node(Id id) const = 0;
  virtual uint32_t within_tile(Id id, Point corner, int level) const = 0;
};

// Texels lie on a grid through the square's middle, which expanding the square leaves in place.
View view(const Nodes& nodes, const Square& square, const Box& area, int level,
          const Colours* colours = nullptr);

}  // namespace warplife::tree
