// Quadtrees in which equal squares are one node. A pattern then costs by its variety, and not by
// its area or even its population. Cells keeps its nodes one way and HashLife another, and the
// functions of this folder work on both.
#pragma once

#include <array>
#include <cstdint>

#include "core/base/plane.hpp"

namespace warplife::tree {

// A node of level k is a square of 2^k cells a side. The lowest are tiles.
inline constexpr int tile_level = 5;
inline constexpr int tile_side = 1 << tile_level;

using Tile = std::array<uint32_t, tile_side>;  // Bit x of element y is cell (x, y).

using Id = uint32_t;  // 0 is the empty square, at every level.
inline constexpr Id tile_flag = Id{1} << 31;
constexpr bool is_tile(Id id) { return id >= tile_flag; }

using Quad = std::array<Id, 4>;  // North-west, north-east, south-west, south-east.

class Nodes {
 public:
  virtual ~Nodes() = default;

  virtual Quad quad(Id id) const = 0;
  virtual Tile tile(Id id) const = 0;

  // The share of live cells. Exact up to `exact_density_level`, and 0 only for the empty square.
  virtual float density(Id id) const = 0;
};

inline constexpr int exact_density_level = 12;

float density_of(const Tile& tile);
float density_of(const Nodes& nodes, const Quad& quad);

// Both give 0 for an empty square, and throw OutOfMemory if there is no room for a new one.
class Builder : public Nodes {
 public:
  virtual Id join(const Quad& quad) = 0;
  virtual Id add(const Tile& tile) = 0;
};

// A node, and where it lies on the plane.
struct Square {
  Id id = 0;
  int level = tile_level;
  Place corner;

  Box box() const { return {corner.x, corner.y, power_of_two(level), power_of_two(level)}; }
  Place middle() const { return corner + Place{power_of_two(level - 1), power_of_two(level - 1)}; }
};

}  // namespace warplife::tree
