// The symmetries of soups, by apgsearch's names.
//
// Cn has n turns, and Dn has n/2 mirrors: upright ones after +, and diagonal ones after x. The last
// digit says where the centre is: on 1 cell, between 2, or at the corner of 4.
#pragma once

#include <array>
#include <string_view>

#include "core/life/bitmap.hpp"

namespace warplife {

enum class Symmetry {
  c1,
  c2_1,
  c2_2,
  c2_4,
  c4_1,
  c4_4,
  d2_plus1,
  d2_plus2,
  d2_x,
  d4_plus1,
  d4_plus2,
  d4_plus4,
  d4_x1,
  d4_x4,
  d8_1,
  d8_4
};

inline constexpr std::array<std::string_view, 16> symmetry_names = {
    "C1",   "C2_1",  "C2_2",  "C2_4",  "C4_1",  "C4_4",  "D2_+1", "D2_+2",
    "D2_x", "D4_+1", "D4_+2", "D4_+4", "D4_x1", "D4_x4", "D8_1",  "D8_4"};

constexpr std::string_view to_string(Symmetry symmetry) {
  return symmetry_names[static_cast<size_t>(symmetry)];
}

Symmetry parse_symmetry(std::string_view text);  // Case aside. Throws Error.

// The largest soup of that symmetry that fits `room`: it may have to be square, and a side odd or
// even. Its free cells are those of the plain soup. Throws Error if there is none.
Bitmap symmetric_soup(Size room, Soup soup, Symmetry symmetry);

}  // namespace warplife
