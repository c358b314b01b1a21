#include "core/life/symmetry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace warplife {
namespace {

enum class Parity { any, odd, even };

// A transposition, then flips.
struct Motion {
  bool swaps = false;
  bool flips_x = false;
  bool flips_y = false;
};

struct Group {
  std::vector<Motion> motions;  // All but the identity.
  Parity width = Parity::any;
  Parity height = Parity::any;
};

const Group& group_of(Symmetry symmetry) {
  using enum Parity;
  constexpr Motion flip_x{.flips_x = true};
  constexpr Motion flip_y{.flips_y = true};
  constexpr Motion half_turn{.flips_x = true, .flips_y = true};
  constexpr Motion diagonal{.swaps = true};
  constexpr Motion right{.swaps = true, .flips_x = true};
  constexpr Motion left{.swaps = true, .flips_y = true};
  constexpr Motion antidiagonal{.swaps = true, .flips_x = true, .flips_y = true};
  static const std::vector c2 = {half_turn};
  static const std::vector c4 = {half_turn, right, left};
  static const std::vector d4_plus = {half_turn, flip_x, flip_y};
  static const std::vector d4_x = {half_turn, diagonal, antidiagonal};
  static const std::vector d8 = {half_turn, right, left, flip_x, flip_y, diagonal, antidiagonal};
  static const std::array<Group, symmetry_names.size()> groups = {{
      {},
      {c2, odd, odd},
      {c2, odd, even},
      {c2, even, even},
      {c4, odd, odd},
      {c4, even, even},
      {{flip_y}, any, odd},
      {{flip_y}, any, even},
      {{diagonal}},
      {d4_plus, odd, odd},
      {d4_plus, odd, even},
      {d4_plus, even, even},
      {d4_x, odd, odd},
      {d4_x, even, even},
      {d8, odd, odd},
      {d8, even, even},
  }};
  return groups[static_cast<size_t>(symmetry)];
}

int64_t cut_to(int64_t side, Parity parity) {
  return parity == Parity::any || (side % 2 == 1) == (parity == Parity::odd) ? side : side - 1;
}

Size size_within(Size room, const Group& group) {
  if (std::ranges::any_of(group.motions, &Motion::swaps)) {
    room.width = room.height = std::min(room.width, room.height);
  }
  return {cut_to(room.width, group.width), cut_to(room.height, group.height)};
}

Point image_of(Point cell, Motion motion, Size size) {
  if (motion.swaps) std::swap(cell.x, cell.y);
  return {motion.flips_x ? size.width - 1 - cell.x : cell.x,
          motion.flips_y ? size.height - 1 - cell.y : cell.y};
}

}  // namespace

Symmetry parse_symmetry(std::string_view text) {
  for (size_t index = 0; index < symmetry_names.size(); ++index) {
    if (lowered(symmetry_names[index]) == lowered(text)) return static_cast<Symmetry>(index);
  }
  throw Error(fmt::format("{} is no symmetry; they are {}", excerpt(text),
                          fmt::join(symmetry_names, ", ")));
}

Bitmap symmetric_soup(Size room, Soup soup, Symmetry symmetry) {
  const Group& group = group_of(symmetry);
  const Size size = size_within(room, group);
  if (size.cells() == 0) {
    throw Error(fmt::format("a {} soup needs a size of at least 2x2", to_string(symmetry)));
  }
  Bitmap cells(size);
  cells.fill(whole(size), soup);
  if (group.motions.empty()) return cells;
  // Each cell copies an image that comes before it, so all end up as the first of them.
  for (int64_t y = 0; y < size.height; ++y) {
    for (int64_t x = 0; x < size.width; ++x) {
      for (const Motion motion : group.motions) {
        const Point image = image_of({x, y}, motion, size);
        if (std::pair(image.y, image.x) >= std::pair(y, x)) continue;
        cells.set({x, y}, cells.get(image));
        break;
      }
    }
  }
  return cells;
}

}  // namespace warplife
