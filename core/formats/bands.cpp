#include "core/formats/bands.hpp"

#include "core/base/error.hpp"

namespace warplife::formats {

void require_two_states(int planes) {
  if (planes > 1) throw Error("cells with more than two states cannot be saved");
}

CellBands bands_of(const Cells& cells) {
  return {cells.frame(),
          [&cells](Rect band) { return cells.bitmap(Box(band).moved(cells.frame().corner())); }};
}

}  // namespace warplife::formats
