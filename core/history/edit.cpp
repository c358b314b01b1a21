#include "core/history/edit.hpp"

#include "core/base/overloaded.hpp"

namespace warplife {
namespace {

constexpr uint64_t largest_inverse = uint64_t{32} << 20;

// The part of `area` that an edit can change.
Rect editable(const World& world, Rect area) {
  return world.spec().edges == Edges::open ? area : intersection(area, world.area());
}

// A selection may be far larger than the board, so only what is on the board is lifted.
struct Lift {
  Rect from;
  Rect to;
};

Lift lift_of(const World& world, const MoveArea& move) {
  const Rect from = intersection(move.area, world.area());
  return {from, from.moved(move.by)};
}

Lift lift_of(const World& world, const TurnArea& turn) {
  const Rect from = intersection(turn.area, world.area());
  if (from.empty()) return {};
  const Rect within = turned_within(turn.area.size(), from.moved(-turn.area.corner()), turn.turn);
  return {from, within.moved(turned_in_place(turn.area, turn.turn).corner())};
}

void apply(World& world, const Paint& paint) {
  if (paint.blend != Blend::erase && world.spec().edges == Edges::open) {
    Rect live;
    for (const Patch& patch : paint.patches) {
      live = enclosing(live, patch.cells.census().bounds.moved(patch.corner));
    }
    world.make_room(live);
  }
  for (const Patch& patch : paint.patches) world.write(patch.corner, patch.cells, paint.blend);
}

void apply(World& world, const FillArea& fill) { world.fill(fill.area, fill.soup); }

void apply(World& world, const InvertArea& invert) {
  world.make_room(invert.area);
  for_each_band(intersection(invert.area, world.area()), [&](Rect band) {
    Bitmap every_cell(band.size());
    every_cell.fill(whole(band.size()), {.density = 1});
    world.write(band.corner(), every_cell, Blend::toggle);
  });
}

void apply(World& world, const MoveArea& move) {
  const Lift lift = lift_of(world, move);
  const Bitmap cells = world.read(lift.from);
  world.make_room(cells.census().bounds.moved(lift.to.corner()));
  world.fill(move.area, no_cells);
  if (move.blend == Blend::copy) world.fill(move.area.moved(move.by), no_cells);
  world.write(lift.to.corner(), cells, move.blend);
}

void apply(World& world, const TurnArea& turn) {
  const Lift lift = lift_of(world, turn);
  const Bitmap cells = world.read(lift.from).turned(turn.turn);
  world.make_room(cells.census().bounds.moved(lift.to.corner()));
  world.fill(turn.area, no_cells);
  world.write(lift.to.corner(), cells, Blend::add);
}

void apply(World& world, const TurnBoard& turn) { world.turn(turn.turn); }

// None if the edit changes the board itself.
std::optional<std::vector<Rect>> touched(const Edit& edit) {
  using Areas = std::optional<std::vector<Rect>>;
  return std::visit(
      Overloaded{[](const Paint& paint) -> Areas {
                   std::vector<Rect> areas;
                   areas.reserve(paint.patches.size());
                   for (const Patch& patch : paint.patches) {
                     areas.push_back(rect_at(patch.corner, patch.cells.size()));
                   }
                   return areas;
                 },
                 [](const FillArea& fill) -> Areas { return std::vector{fill.area}; },
                 [](const InvertArea& invert) -> Areas { return std::vector{invert.area}; },
                 [](const MoveArea& move) -> Areas {
                   return std::vector{move.area, move.area.moved(move.by)};
                 },
                 [](const TurnArea& turn) -> Areas {
                   return std::vector{turn.area, turned_in_place(turn.area, turn.turn)};
                 },
                 [](const TurnBoard&) -> Areas { return std::nullopt; }},
      edit);
}

}  // namespace

void apply_edit(World& world, const Edit& edit) {
  std::visit([&](const auto& kind) { apply(world, kind); }, edit);
}

std::optional<Paint> inverse_of(const World& world, const Edit& edit) {
  std::optional<std::vector<Rect>> areas = touched(edit);
  if (!areas) return std::nullopt;
  uint64_t bytes = 0;
  for (Rect& area : *areas) {
    area = editable(world, area);
    if (std::max(area.width, area.height) > max_side) return std::nullopt;
    if (!area.empty()) bytes += Bitmap::bytes_for(area.size());
    if (bytes > largest_inverse) return std::nullopt;
  }
  Paint inverse{.blend = Blend::copy};
  for (const Rect area : *areas) inverse.patches.push_back({area.corner(), world.read(area)});
  return inverse;
}

std::string_view edit_name(const Edit& edit) {
  const auto turn_name = [](Turn turn) { return swaps_axes(turn) ? "rotation" : "flip"; };
  return std::visit(
      Overloaded{
          [](const Paint& paint) { return paint.blend == Blend::erase ? "erasing" : "drawing"; },
          [](const FillArea& fill) { return fill.soup.density > 0 ? "fill" : "delete"; },
          [](const InvertArea&) { return "invert"; }, [](const MoveArea&) { return "move"; },
          [&](const TurnArea& turn) { return turn_name(turn.turn); },
          [&](const TurnBoard& turn) { return turn_name(turn.turn); }},
      edit);
}

uint64_t bytes_of(const Paint& paint) {
  uint64_t bytes = 0;
  for (const Patch& patch : paint.patches) {
    bytes += sizeof(Patch) + patch.cells.words().size_bytes();
  }
  return bytes;
}

}  // namespace warplife
