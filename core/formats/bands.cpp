#include "core/formats/bands.hpp"

namespace warplife::formats {

CellBands bands_of(const Cells& cells) {
  return {cells.frame(),
          [&cells](Rect band) { return cells.bitmap(Box(band).moved(cells.frame().corner())); }};
}

}  // namespace warplife::formats
