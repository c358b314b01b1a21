// Dense cells a row at a time, with only a band of them in memory.
#pragma once

#include "core/formats/formats.hpp"

namespace warplife::formats {

// Of the whole frame. It refers to `cells`.
CellBands bands_of(const Cells& cells);

// Calls visit(y, band, row), from the top down. Row y of the cells is that row of the band.
template <typename Visit>
void for_each_row(const CellBands& cells, Visit visit) {
  constexpr int64_t band_cells = int64_t{1} << 22;
  if (cells.area.empty()) return;
  const auto [width, height] = size_of(cells.area);
  const int64_t band_rows = divide_up(band_cells, std::max<int64_t>(width, 64));
  for (int64_t top = 0; top < height; top += band_rows) {
    const Bitmap band = cells.read({0, top, width, std::min(band_rows, height - top)});
    for (int64_t y = 0; y < band.size().height; ++y) visit(top + y, band, y);
  }
}

}  // namespace warplife::formats
