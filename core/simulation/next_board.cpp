#include "core/simulation/next_board.hpp"

#include <fmt/format.h>

#include <bit>

#include "core/base/digits.hpp"
#include "core/base/error.hpp"
#include "core/life/dense/growth.hpp"

namespace warplife {
namespace {

// An open board's size says only how far life has spread, so a soup for it has a bounded one.
constexpr int64_t longest_open_soup_side = 2048;
constexpr Size soup_without_a_board{512, 512};

Size grid_round(const Box& live, Edges edges) {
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

Size size_of_first_soup(const Timeline& timeline) {
  const std::optional<Checkpoint> first =
      timeline.history().latest_before(timeline.lineage().start);
  const auto* board = first ? std::get_if<SoupBoard>(first->start.get()) : nullptr;
  if (board == nullptr || board->soup.density == 0) return soup_without_a_board;
  return board->spec.size;
}

}  // namespace

SoupBoard refilled(const Timeline& timeline, Soup soup) {
  BoardSpec spec = timeline.world().spec();
  if (!has_a_size(timeline.world())) spec.size = size_of_first_soup(timeline);
  if (spec.edges == Edges::open) {
    spec.size = {std::min(spec.size.width, longest_open_soup_side),
                 std::min(spec.size.height, longest_open_soup_side)};
  }
  return {spec, soup};
}

BoardSpec reshaped(const World& world, const command::Reshape& change) {
  BoardSpec spec = world.spec();
  spec.rule = change.rule.value_or(spec.rule);
  spec.edges =
      change.edges.value_or(change.size && spec.edges == Edges::open ? Edges::torus : spec.edges);
  if (spec.edges == Edges::open) return spec;
  if (change.size) {
    spec.size = *change.size;
  } else if (!has_a_size(world)) {
    spec.size = grid_round(world.extent().bounds, spec.edges);
  }
  return spec;
}

}  // namespace warplife
