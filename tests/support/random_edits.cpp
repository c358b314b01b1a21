#include "tests/support/random_edits.hpp"

#include "tests/support/oracle.hpp"

namespace warplife {

Cells Dice::patch(const Rule& rule) {
  const Rect where = area();
  Bitmap cells(where.size(), rule.planes());
  cells.fill(whole(where.size()), soup(), rule.states());
  return Cells(std::move(cells), where.corner());
}

Edit Dice::edit(const Place& around, const Rule& rule) {
  const auto blend = static_cast<Blend>(between(0, 3));
  const auto turn = static_cast<Turn>(between(0, 4));
  const Box where = Box(area()).moved(around);
  switch (between(0, 10)) {
    case 0:
      return FillArea{where, soup()};
    case 1:
      return InvertArea{where};
    case 2:
      return MoveArea{where, point(), blend};
    case 3:
      return TurnArea{where, turn};
    case 4:
      return TurnBoard{turn};
    case 5:
      return ClearOutside{where};
    case 6:
      return AdvanceArea{where};
    case 7:
      return AdvanceOutside{where};
    default:
      return Paint{{patch(rule).moved(around), patch(rule).moved(around)}, blend};
  }
}

}  // namespace warplife
