// New trees from old ones. Each function costs by the distinct nodes that it touches.
#pragma once

#include "core/life/bitmap.hpp"
#include "core/life/tree/nodes.hpp"

namespace warplife::tree {

Square from_bitmap(Builder& to, const Bitmap& cells, const Place& corner, int plane = 0);

// Every cell of the box is alive.
Square filled(Builder& to, const Box& box);

// The same square with only the cells within `area`. The two homes may be one.
Square copy(Builder& to, const Nodes& from, const Square& square, const Box& area);

// The same cells in a square of twice the side, about the same middle.
Square expanded(Builder& nodes, const Square& square);

// The middle half of a square above the tiles' parents.
Square centre(Builder& nodes, const Square& square);

// The cells of `source` that lie within another square, however the two are aligned.
Id realigned(Builder& nodes, Square source, const Place& corner, int level);

// The result keeps `old`'s middle, unless that is empty. Blend::copy needs a frame, so it is not
// taken: clear the frame with `without`, then add.
Square blended(Builder& nodes, Square old, const Square& added, Blend blend);
Square without(Builder& nodes, const Square& square, const Box& area);

// Within its own square.
Id turned(Builder& to, const Nodes& from, Id id, Turn turn);

}  // namespace warplife::tree
