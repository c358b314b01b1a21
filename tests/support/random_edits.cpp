#include "tests/support/random_edits.hpp"

#include "tests/support/oracle.hpp"

namespace warplife {

Patch Dice::patch() {
  const Rect where = area();
  return {where.corner(), soup_bitmap(where.size(), soup())};
}

Edit Dice::edit() {
  const auto blend = static_cast<Blend>(between(0, 3));
  const auto turn = static_cast<Turn>(between(0, 4));
  switch (between(0, 7)) {
    case 0:
      return FillArea{area(), soup()};
    case 1:
      return InvertArea{area()};
    case 2:
      return MoveArea{area(), point(), blend};
    case 3:
      return TurnArea{area(), turn};
    case 4:
      return TurnBoard{turn};
    default:
      return Paint{{patch(), patch()}, blend};
  }
}

}  // namespace warplife
