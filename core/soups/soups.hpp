// apgsearch's soups: the 256 bits of a seed's SHA-256 as 16x16 cells, and their images under a
// symmetry. Soup n of a search has the seed of its prefix and then n in decimal.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/life/bitmap.hpp"
#include "core/soups/recipe.hpp"

namespace warplife::search {

// A cell is alive if any bit that is placed on it is set. Bit 0 is the first byte's highest.
struct Placement {
  uint8_t bit;
  uint8_t x;
  uint8_t y;
};

std::vector<Placement> placements(const Recipe& recipe);  // By rows, within 32x32.

using SoupRows = std::array<uint32_t, 32>;  // Bit x of a row is cell x.

SoupRows soup_rows(const std::vector<Placement>& placements, const std::string& seed);
Bitmap soup_cells(const std::string& seed, Symmetry symmetry);  // In the symmetry's own frame.

inline constexpr std::string_view soup_scheme = "soup:";

// What opens it, as a FILE or from the clipboard.
inline std::string soup_name(const Recipe& recipe, uint64_t soup) {
  std::string name(soup_scheme);
  if (recipe.symmetry != Symmetry::c1 || recipe.prefix.find(':') != std::string::npos) {
    name.append(to_string(recipe.symmetry)).append(":");
  }
  return name + recipe.seed(soup);
}

inline Bitmap soup_cells(const Recipe& recipe, uint64_t soup) {
  return soup_cells(recipe.seed(soup), recipe.symmetry);
}

}  // namespace warplife::search
