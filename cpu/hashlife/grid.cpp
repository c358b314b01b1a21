#include "cpu/hashlife/grid.hpp"

#include <algorithm>

#include "core/life/tree/edit.hpp"

namespace warplife::cpu::hashlife {
namespace {

using tree::Id;
using tree::Square;

constexpr int lowest_level = tree::tile_level + 1;

bool only_its_centre_lives(const tree::Nodes& nodes, const Square& square) {
  const tree::Quad quad = nodes.quad(square.id);
  for (int child = 0; child < 4; ++child) {
    tree::Quad outer = nodes.quad(quad[child]);
    outer[3 - child] = 0;
    if (outer != tree::Quad{}) return false;
  }
  return true;
}

// The pattern fills at most the middle quarter, and in an eighth of the side's generations it can
// spread no further than the middle half.
Square framed_on_plane(tree::Builder& nodes, Square square, int stride) {
  while (square.level > lowest_level && only_its_centre_lives(nodes, square)) {
    square = tree::centre(nodes, square);
  }
  for (const int level = std::max(square.level + 2, stride + 3); square.level < level;) {
    square = tree::expanded(nodes, square);
  }
  return square;
}

int level_of(const Box& torus) {
  return std::max(lowest_level, bit_width(std::max(torus.width, torus.height) - 1));
}

// A torus is a plane tiled with copies of it, and in a tree those cost a node for each level.
Square framed_on_torus(tree::Builder& nodes, const Square& pattern, const Box& torus, int stride) {
  const int level = level_of(torus);
  Square tiled{tree::realigned(nodes, pattern, torus.corner(), level), level, torus.corner()};
  const auto repeat = [&](const Place& by) {
    tiled = tree::blended(nodes, tiled, {tiled.id, level, tiled.corner + by}, Blend::add);
  };
  for (Int width = torus.width; width < power_of_two(level); width *= 2) repeat({width, 0});
  for (Int height = torus.height; height < power_of_two(level); height *= 2) repeat({0, height});
  for (; tiled.level < std::max(level, stride) + 2; ++tiled.level) {
    tiled.id = nodes.join({tiled.id, tiled.id, tiled.id, tiled.id});
  }
  return tiled;
}

}  // namespace

Square framed(tree::Builder& nodes, Square pattern, const Torus& torus, int stride) {
  return torus ? framed_on_torus(nodes, pattern, *torus, stride)
               : framed_on_plane(nodes, std::move(pattern), stride);
}

Square unframed(tree::Builder& nodes, const Square& frame, Id result, const Torus& torus) {
  const Int quarter = power_of_two(frame.level - 2);
  Square middle{result, frame.level - 1, frame.corner + Place{quarter, quarter}};
  if (!torus) return middle;
  // It starts a whole number of copies from the frame's corner, so its first copy is the board.
  for (; middle.level > level_of(*torus); --middle.level) middle.id = nodes.quad(middle.id)[0];
  middle.corner = torus->corner();
  return tree::copy(nodes, nodes, middle, *torus);
}

}  // namespace warplife::cpu::hashlife
