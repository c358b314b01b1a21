#include "core/life/grid.hpp"

namespace warplife {

std::optional<Grid> grid_of(const BoardSpec& spec) {
  if (spec.edges == Edges::open) return std::nullopt;
  return Grid{size_of(spanning_grid(spec, {})), spec.edges};
}

std::optional<std::string> misfit(const BoardSpec& spec) {
  if (spec.edges.sphere && spec.size.width != spec.size.height) return "a sphere must be square";
  if (spec.rule.ranged() != nullptr && (!spec.edges.native() || spec.edges == Edges::clamp)) {
    return "Larger than Life needs torus, dead or open edges";
  }
  return std::nullopt;
}

Box spanning_grid(const BoardSpec& spec, const Box& if_open) {
  const Box grid = centred(spec.size);
  const Box& across = spec.edges.x.edges == Edges::open ? if_open : grid;
  const Box& down = spec.edges.y.edges == Edges::open ? if_open : grid;
  return {across.x, down.y, across.width, down.height};
}

Box reach_of(const BoardSpec& spec, const Box& area, const Int& generations) {
  if (area.empty()) return {};
  Box limits = limits_of(spec);
  const Box spread = area.grown(generations * spec.rule.range());
  const Box inside = intersection(spread, limits);
  if (spec.edges.joined() && inside != spread) return limits;
  // Across a torus's seam it comes to span the whole side.
  const Box& across =
      spec.edges.x.edges == Edges::torus && inside.width < spread.width ? limits : inside;
  const Box& down =
      spec.edges.y.edges == Edges::torus && inside.height < spread.height ? limits : inside;
  return {across.x, down.y, across.width, down.height};
}

}  // namespace warplife
