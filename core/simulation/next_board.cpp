#include "core/simulation/next_board.hpp"

#include <fmt/format.h>

#include <bit>

#include "core/base/digits.hpp"
#include "core/base/error.hpp"
#include "core/base/units.hpp"
#include "core/life/dense/growth.hpp"
#include "core/life/states.hpp"

namespace warplife {
namespace {

// Of a soup on open edges whose size was not asked for.
constexpr int64_t longest_open_soup_side = 2048;
constexpr Size soup_without_a_board{512, 512};

// Only a plain soup that fills its board is made where the board lives. Any other is made here,
// cell by cell, and the history keeps those.
constexpr int64_t longest_drawn_soup_side = 8192;

Size grid_round(const Box& live, const Topology& edges) {
  const Box board = roomy_board(live);
  if (over_max_side(board)) {
    throw Error(
        fmt::format("the pattern is too wide for a grid, whose side is at most {}. Give a size "
                    "to keep only its middle",
                    with_commas(max_side)));
  }
  const Size size = size_of(board);
  if (edges != Edges::torus) return size;
  // On such a torus, a pattern too sparse for a dense engine can stay in its tree.
  const auto rounded = [](uint64_t side) { return static_cast<int64_t>(std::bit_ceil(side)); };
  return {rounded(size.width), rounded(size.height)};
}

// On `auto`, a dense engine's board is no more than a passing choice, so nothing may go by it.
bool has_a_size(const World& world) {
  return world.spec().edges != Edges::open ||
         (world.engine_info().dense() && !world.choice().name.empty());
}

}  // namespace

std::optional<Size> size_of_first_soup(const Timeline& timeline) {
  const std::optional<Checkpoint> first =
      timeline.history().latest_before(timeline.lineage().start);
  const auto* board = first ? std::get_if<SoupBoard>(first->start.get()) : nullptr;
  if (board == nullptr || board->soup.density == 0) return std::nullopt;
  return board->spec.size;
}

bool is_untouched_soup(const Timeline& timeline) {
  const Lineage& lineage = timeline.lineage();
  const History& history = timeline.history();
  const bool filled = lineage.start.changes > history.begin() &&
                      history.entry(lineage.start.changes - 1).name == random_fill_name;
  return !lineage.edited && (filled || size_of_first_soup(timeline));
}

Size default_soup_size(const Timeline& timeline) {
  const BoardSpec spec = timeline.world().spec();
  if (!spec.edges.grows()) return spec.size;
  const Size first = size_of_first_soup(timeline).value_or(soup_without_a_board);
  return size_of(spanning_grid(spec, whole({std::min(first.width, longest_open_soup_side),
                                            std::min(first.height, longest_open_soup_side)})));
}

Start refilled(const Timeline& timeline, const command::RandomFill& fill) {
  BoardSpec spec = timeline.world().spec();
  const Size size = fill.size.value_or(default_soup_size(timeline));
  spec.size = size_of(spanning_grid(spec, whole(size)));
  if (size == spec.size && fill.symmetry == Symmetry::c1) return SoupBoard{spec, fill.soup};

  if (size.width > spec.size.width || size.height > spec.size.height) {
    throw Error(fmt::format("a {} soup does not fit the {} board", format_size(size),
                            format_size(spec.size)));
  }
  if (size.cells() > longest_drawn_soup_side * longest_drawn_soup_side) {
    throw Error(
        fmt::format("a soup that is symmetric, or smaller than its board, has at most {0}x{0} "
                    "cells. Give it a smaller size",
                    longest_drawn_soup_side));
  }
  Bitmap cells = symmetric_soup(size, fill.soup, fill.symmetry);
  const Point corner = centred(cells.size()).corner();
  return Pattern{
      .cells = Cells(std::move(cells), corner), .rule = spec.rule, .grid = grid_of(spec)};
}

BoardSpec reshaped(const World& world, const command::Reshape& change) {
  BoardSpec spec = world.spec();
  spec.rule = change.rule.value_or(spec.rule);
  spec.edges =
      change.edges.value_or(change.size && spec.edges == Edges::open ? Edges::torus : spec.edges);
  if (spec.edges == Edges::open) return spec;
  if (change.size) {
    spec.size = *change.size;
  } else if (const Topology& old = world.spec().edges; old.grows() && !old.native()) {
    // A tube's open side becomes as long as its other, or as its cells need.
    const Box live = world.extent().bounds;
    const Size size = grid_of(world.spec())->size;
    const int64_t side = size.width + size.height;
    const bool fits = live.width <= side && live.height <= side;
    const Size roomy = fits ? Size{side, side} : grid_round(live, spec.edges);
    spec.size = {size.width > 0 ? side : roomy.width, size.height > 0 ? side : roomy.height};
  } else if (!has_a_size(world)) {
    spec.size = grid_round(world.extent().bounds, spec.edges);
  }
  if (spec.edges.sphere && !change.size) {
    spec.size.width = spec.size.height = std::max(spec.size.width, spec.size.height);
  }
  return spec;
}

std::optional<std::string> loss_in_reshaping(const World& world, const BoardSpec& spec) {
  const BoardSpec old = world.spec();
  const Box live = world.extent().bounds;
  const Box room = limits_of(spec);
  const bool moves = old.edges.grows() && spec.edges != old.edges;  // As World::reshape does.
  if (!room.contains(live) && !(moves && room.contains(centred(live)))) {
    return "The cells beyond the new edges are gone.";
  }
  if (live.empty() || old.rule.states() == 2 || spec.rule == old.rule) return std::nullopt;
  const Cells cells = world.read(live);
  return loss_of_states(cells, converted(cells, old.rule, spec.rule), old.rule);
}

std::optional<std::string> loss_of_states(const Cells& before, const Cells& after,
                                          const Rule& from) {
  if (after == before) return std::nullopt;
  return from.marks()
             ? "The marks that the new rule lacks are gone."
             : "The states that the new rule lacks are gone: those cells took its highest.";
}

}  // namespace warplife
