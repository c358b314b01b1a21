// Changes to a world's content. They are values, so that the history can log and replay them.
#pragma once

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "core/life/world.hpp"

namespace warplife {

// Patches land in order. Each costs a round trip to the engine, so a long stroke is best cut into
// patches of a few hundred cells a side.
struct Paint {
  std::vector<Cells> patches;
  Blend blend = Blend::add;
};

struct FillArea {
  Box area;
  Soup soup = no_cells;
};

struct InvertArea {
  Box area;
};

// Lifts the cells, leaving the area dead, and lands them `by` further on. It is refused if a
// live cell would leave the board, as a turn is.
struct MoveArea {
  Box area;
  Place by;
  Blend blend = Blend::add;
  bool nudge = false;  // Timeline joins a run of these into one move.
};

// Lifts the cells, and adds them at turned_in_place(area, turn).
struct TurnArea {
  Box area;
  Turn turn = Turn::clockwise;
};

struct TurnBoard {
  Turn turn = Turn::clockwise;
};

struct ClearOutside {
  Box area;
};

// The area's cells go on a generation as if they were alone. Any that leave it join those outside.
struct AdvanceArea {
  Box area;
};

// The other cells go on a generation as if the area were empty. The area stays as it is.
struct AdvanceOutside {
  Box area;
};

// Its copies and moves are compiled once, as Command's are.
struct Edit : std::variant<Paint, FillArea, InvertArea, MoveArea, TurnArea, TurnBoard, ClearOutside,
                           AdvanceArea, AdvanceOutside> {
  Edit() = default;
  template <typename Kind>
    requires std::is_constructible_v<variant, std::in_place_type_t<Kind>, Kind>
  Edit(Kind kind) noexcept : variant(std::in_place_type<Kind>, std::move(kind)) {}
  Edit(const Edit& other);
  Edit(Edit&& other) noexcept;
  Edit& operator=(const Edit& other);
  Edit& operator=(Edit&& other) noexcept;
  ~Edit();
};

// Returns where it takes a selection of its area, if elsewhere. One that is refused changes no
// cell. If an engine fails halfway, the world's revision tells.
std::optional<Box> apply_edit(World& world, const Edit& edit);

// What would take the edit back if it were applied now. None if that is too large to be worth
// keeping.
std::optional<Paint> inverse_of(const World& world, const Edit& edit);

std::string_view edit_name(const Edit& edit);  // As in "Undo drawing".
uint64_t bytes_of(const Paint& paint);

}  // namespace warplife
