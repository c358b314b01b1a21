// What lies beyond each side of a board.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/base/geometry.hpp"
#include "core/life/edges.hpp"

namespace warplife {

// Two opposite sides. Only a torus's are flipped or shifted.
struct Seam {
  Edges edges = Edges::torus;
  bool flip = false;  // Whatever crosses comes back mirrored.
  // Along the seam, for what crosses it downward or to the right. A flipped side shifts by one if
  // this is not 0 and its length is even.
  int64_t shift = 0;

  bool operator==(const Seam&) const = default;
};

struct Topology {
  Seam x;               // Left and right.
  Seam y;               // Top and bottom.
  bool sphere = false;  // The top is joined to the left, and the bottom to the right.

  constexpr Topology(Edges edges = Edges::torus) : x{edges}, y{edges} {}
  constexpr Topology(Seam across, Seam down, bool is_sphere = false)
      : x(across), y(down), sphere(is_sphere) {}

  // Whether it is one of the four Edges. Kernels know no others.
  constexpr bool native() const { return *this == x.edges; }
  // Whether an axis is open: it is the plane, or a tube.
  constexpr bool grows() const { return x.edges == Edges::open || y.edges == Edges::open; }
  // Whether the sides meet in a way that only a halo can imitate.
  constexpr bool joined() const { return !native() && !grows(); }

  // The edges of a board that stands in for it while life keeps away from the open sides.
  constexpr Topology closed() const {
    if (!grows()) return *this;
    return x.edges == Edges::torus || y.edges == Edges::torus ? Edges::torus : Edges::dead;
  }

  constexpr bool operator==(const Topology&) const = default;
};

inline constexpr Topology klein_bottle{{Edges::torus, true}, {}};
inline constexpr Topology cross_surface{{Edges::torus, true}, {Edges::torus, true}};
inline constexpr Topology sphere{{}, {}, true};

// Those that a name is enough for.
inline constexpr std::array<Topology, 7> named_topologies = {
    Edges::torus, Edges::dead, Edges::clamp, Edges::open, klein_bottle, cross_surface, sphere};

// As for Edges, or klein, cross, sphere, shifted or tube.
std::string_view to_string(const Topology& topology);

// The board's cell that stands at `cell`, which may be off it: by any distance for native edges,
// and by one for joined ones. None beyond dead edges.
std::optional<Point> source_cell(Size board, const Topology& topology, Point cell);

}  // namespace warplife
