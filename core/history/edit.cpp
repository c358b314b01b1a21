#include "core/history/edit.hpp"

#include <fmt/format.h>

#include <type_traits>

#include "core/base/digits.hpp"
#include "core/base/error.hpp"
#include "core/base/overloaded.hpp"
#include "core/history/board_snapshot.hpp"

namespace warplife {
namespace {

constexpr uint64_t largest_inverse = uint64_t{32} << 20;

// The part of `area` that an edit can change.
Box editable(const World& world, const Box& area) {
  return world.spec().edges == Edges::open ? area : intersection(area, limits_of(world.spec()));
}

// The part of `area` that may hold life. A selection can be far larger than a dense board.
Box held(const World& world, const Box& area) {
  return world.area().empty() ? area : intersection(area, world.area());
}

// For cells that are about to be lifted, and to land as these.
void make_room_for_all(World& world, const Cells& cells) {
  const Box board = limits_of(world.spec());
  const Box live = cells.bounds();
  if (world.spec().edges != Edges::open && !live.empty() && !board.contains(live)) {
    const Int all = cells.population();
    throw Error(
        fmt::format("the selection stays where it is: {} of its {} live cells would fall beyond "
                    "the edge of the board",
                    short_number(all - cells.crop(board).population()), short_number(all)));
  }
  world.make_room(live);
}

void apply(World& world, const Paint& paint) {
  if (paint.blend != Blend::erase && world.spec().edges.grows()) {
    Box live;
    for (const Cells& patch : paint.patches) live = enclosing(live, patch.bounds());
    world.make_room(live);
  }
  for (const Cells& patch : paint.patches) world.paste(patch, paint.blend);
}

void apply(World& world, const FillArea& fill) { world.fill(fill.area, fill.soup); }

void apply(World& world, const InvertArea& invert) {
  const Box area = editable(world, invert.area);
  world.make_room(area);
  if (area.empty()) return;
  if (!world.engine_info().dense()) return world.paste(Cells::alive(area), Blend::toggle);
  // A dense board takes a bitmap faster than a tree.
  for_each_band(whole(size_of(area)), [&](Rect band) {
    Bitmap every_cell(band.size());
    every_cell.fill(whole(band.size()), {.density = 1});
    world.paste(Cells(std::move(every_cell), area.corner() + band.corner()), Blend::toggle);
  });
}

Box apply(World& world, const MoveArea& move) {
  const Cells cells = world.read(held(world, move.area)).moved(move.by);
  make_room_for_all(world, cells);
  world.fill(move.area, no_cells);
  if (move.blend == Blend::copy) world.fill(move.area.moved(move.by), no_cells);
  world.paste(cells, move.blend);
  return move.area.moved(move.by);
}

Box apply(World& world, const TurnArea& turn) {
  const Cells cells = world.read(turn.area).turned(turn.turn);
  make_room_for_all(world, cells);
  world.fill(turn.area, no_cells);
  world.paste(cells, Blend::add);
  return cells.frame();
}

void apply(World& world, const TurnBoard& turn) { world.turn(turn.turn); }

void apply(World& world, const ClearOutside& clear) {
  const Box live = world.extent().bounds;
  const Box kept = intersection(live, clear.area);
  if (kept.empty()) return world.fill(live, no_cells);
  for (const Box& side : {Box{live.x, live.y, live.width, kept.y - live.y},
                          Box{live.x, kept.bottom(), live.width, live.bottom() - kept.bottom()},
                          Box{live.x, kept.y, kept.x - live.x, kept.height},
                          Box{kept.right(), kept.y, live.right() - kept.right(), kept.height}}) {
    if (!side.empty()) world.fill(side, no_cells);
  }
}

Box apply(World& world, const AdvanceArea& advance) {
  const Cells next = world.next_generation(world.read(held(world, advance.area)), world.spec());
  world.make_room(next.bounds());
  world.fill(advance.area, no_cells);
  world.paste(next, Blend::add);
  // Across a torus's seam, the selection would otherwise come to span the board.
  return enclosing(advance.area, next.crop(advance.area.grown(world.spec().rule.range())).bounds());
}

void apply(World& world, const AdvanceOutside& advance) {
  const Cells kept = world.read(held(world, advance.area));
  world.fill(advance.area, no_cells);
  world.advance_uncounted();
  world.fill(advance.area, no_cells);
  world.paste(kept.trimmed(), Blend::add);
}

// None if cells alone cannot take the edit back.
std::optional<std::vector<Box>> touched(const World& world, const Edit& edit) {
  using Areas = std::optional<std::vector<Box>>;
  return std::visit(
      Overloaded{[](const Paint& paint) -> Areas {
                   std::vector<Box> areas;
                   areas.reserve(paint.patches.size());
                   for (const Cells& patch : paint.patches) areas.push_back(patch.frame());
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
                 [&](const ClearOutside&) -> Areas { return std::vector{world.extent().bounds}; },
                 [&](const AdvanceArea& advance) -> Areas {
                   return std::vector{reach_of(world.spec(), advance.area, 1)};
                 },
                 [&](const AdvanceOutside&) -> Areas {
                   return std::vector{reach_of(world.spec(), world.extent().bounds, 1)};
                 },
                 [](const TurnBoard&) -> Areas { return std::nullopt; }},
      edit);
}

}  // namespace

Edit::Edit(const Edit& other) = default;
Edit::Edit(Edit&& other) noexcept = default;
Edit& Edit::operator=(const Edit& other) = default;
Edit& Edit::operator=(Edit&& other) noexcept = default;
Edit::~Edit() = default;

std::optional<Box> apply_edit(World& world, const Edit& edit) {
  return std::visit(
      [&](const auto& kind) -> std::optional<Box> {
        if constexpr (std::is_void_v<decltype(apply(world, kind))>) {
          apply(world, kind);
          return std::nullopt;
        } else {
          return apply(world, kind);
        }
      },
      edit);
}

std::optional<Paint> inverse_of(const World& world, const Edit& edit) {
  const std::optional<std::vector<Box>> areas = touched(world, edit);
  if (!areas) return std::nullopt;
  Int known_bytes;
  for (const Box& area : *areas) known_bytes += bytes_to_read(world, area).value_or(0);
  if (known_bytes > largest_inverse) return std::nullopt;
  Paint inverse{.blend = Blend::copy};
  for (const Box& area : *areas) inverse.patches.push_back(world.read(editable(world, area)));
  if (!world.engine_info().dense() && bytes_of(inverse) > largest_inverse) return std::nullopt;
  return inverse;
}

std::string_view edit_name(const Edit& edit) {
  const auto turn_name = [](Turn turn) { return swaps_axes(turn) ? "rotation" : "flip"; };
  return std::visit(
      Overloaded{
          [](const Paint& paint) { return paint.blend == Blend::erase ? "erasing" : "drawing"; },
          [](const FillArea& fill) { return fill.soup.density > 0 ? "fill" : "delete"; },
          [](const InvertArea&) { return "invert"; }, [](const MoveArea&) { return "move"; },
          [](const ClearOutside&) { return "clearing outside"; },
          [](const AdvanceArea&) { return "advance"; },
          [](const AdvanceOutside&) { return "advance outside"; },
          [&](const TurnArea& turn) { return turn_name(turn.turn); },
          [&](const TurnBoard& turn) { return turn_name(turn.turn); }},
      edit);
}

uint64_t bytes_of(const Paint& paint) {
  uint64_t bytes = 0;
  for (const Cells& patch : paint.patches) bytes += patch.bytes();
  return bytes;
}

}  // namespace warplife
