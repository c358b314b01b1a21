#include "app/editor/tool.hpp"
#include "core/life/states.hpp"

namespace warplife {
namespace {

constexpr int64_t soup_period = int64_t{1} << 38;  // SoupGenerator repeats itself after this.

ToolEffect use(const Drag& drag) {
  // The soup is fixed to the plane, so a slow stroke is no denser than a fast one.
  const SoupGenerator soup(drag.soup);
  Paint paint = trace({{{drag.previous, drag.cell}}}, drag.brush, drag.secondary ? 0 : 1);
  for (Cells& patch : paint.patches) {
    const Place corner = patch.frame().corner();
    Bitmap cells = patch.bitmap();
    for (int64_t y = 0; y < cells.size().height; ++y) {
      int64_t x = modulo(corner.x, soup_period);
      for (uint64_t& word : cells.row(y)) {
        word &= soup.cells(x, modulo(corner.y, soup_period) + y);
        x += 64;
      }
    }
    patch = in_state(Cells(std::move(cells), corner), drag.state);
  }
  return {.edit = std::move(paint)};
}

}  // namespace

Tool spray_tool() {
  return {.name = "Spray",
          .key = "F8",
          .hint = "Drag to scatter random cells, at the density on the Soup tab.",
          .icon =
              "M 2 7 8 7 8 15 2 15 Z M 4 3 6 3 6 7 4 7 F M 9 2 11 2 11 4 9 4 F M 13 0 15 0 15 2 13 "
              "2 F M 13 4 15 4 15 6 13 6 F",
          .brush = 16,
          .use = use};
}

}  // namespace warplife
