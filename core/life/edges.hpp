#pragma once

#ifndef __CUDACC_RTC__  // Kernels compiled at run time have no standard library.
#include <array>
#include <cstddef>
#include <string_view>
#endif

namespace warplife {

// What lies beyond a board's border. Engines know the first three, and the rest is built on those.
enum class Edges {
  torus,  // The opposite side.
  dead,   // Dead cells.
  clamp,  // The nearest border cell.
  open,   // More board.
};

#ifndef __CUDACC_RTC__
inline constexpr std::array<std::string_view, 4> edges_names = {"torus", "dead", "clamp", "open"};

constexpr std::string_view to_string(Edges edges) {
  return edges_names[static_cast<size_t>(edges)];
}
#endif

}  // namespace warplife
