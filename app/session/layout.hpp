// How the window is divided, in framebuffer pixels.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/base/geometry.hpp"

namespace warplife {

struct Layout {
  Rect board;  // Below the menu bar.
  Rect sidebar;
  Rect transport;
};

inline Layout lay_out(Size framebuffer, double scale, bool with_sidebar) {
  const auto px = [=](int length) -> int64_t { return std::llround(length * scale); };
  const int64_t top = px(16) + 2 * px(8);
  const int64_t side = with_sidebar ? px(372) : 0;
  const int64_t width = std::max<int64_t>(framebuffer.width - side, 1);
  const int64_t height = std::max<int64_t>(framebuffer.height - top - px(48), 1);
  return {.board = {0, top, width, height},
          .sidebar = {width, top, side, height + px(48)},
          .transport = {0, top + height, width, px(48)}};
}

}  // namespace warplife
