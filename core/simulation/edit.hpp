// Changes to a world's cells. They are values, so that the history can log and replay them.
#pragma once

#include <variant>
#include <vector>

#include "core/bitmap.hpp"

namespace warplife {

struct Patch {
  Point corner;
  Bitmap cells;
};

// Patches land in order. Each costs a round trip to the engine, so a long stroke is best cut into
// patches of a few hundred cells a side.
struct Paint {
  std::vector<Patch> patches;
  Blend blend = Blend::add;
};

struct FillArea {
  Rect area;
  Soup soup = no_cells;
};

struct InvertArea {
  Rect area;
};

// Lifts the cells, leaving the area dead, and lands them `by` further on.
struct MoveArea {
  Rect area;
  Point by;
  Blend blend = Blend::add;
};

// Lifts the cells, and adds them at turned_in_place(area, turn).
struct TurnArea {
  Rect area;
  Turn turn = Turn::clockwise;
};

struct TurnBoard {
  Turn turn = Turn::clockwise;
};

using Edit = std::variant<Paint, FillArea, InvertArea, MoveArea, TurnArea, TurnBoard>;

}  // namespace warplife
