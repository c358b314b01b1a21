#include "app/ui/thumbnail.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace warplife::ui {

// A whole number of pixels a texel, so that cells stay even.
void draw_thumbnail(const Thumbnail& thumbnail, ImVec2 middle, Size room) {
  const auto [width, height] = thumbnail.size;
  if (thumbnail.shades.empty()) return;
  const float side =
      std::clamp<float>(std::min(room.width / width, room.height / height), 1, px(9));
  const float drawn = side >= 4 ? side - 1 : side;
  const ImVec2 corner(std::round(middle.x - width * side / 2),
                      std::round(middle.y - height * side / 2));
  const float densest = std::ranges::max(thumbnail.shades);
  for (int64_t y = 0; y < height; ++y) {
    for (int64_t x = 0; x < width; ++x) {
      const uint8_t shade = thumbnail.shades[y * width + x];
      if (shade == 0) continue;
      const ImVec2 at = corner + ImVec2(x, y) * side;
      const uint32_t rgb = thumbnail.colours.empty() ? 0 : thumbnail.colours[y * width + x];
      const ImU32 ink = thumbnail.colours.empty()
                            ? colour::accent
                            : IM_COL32(rgb >> 16, rgb >> 8 & 255, rgb & 255, 255);
      ImGui::GetWindowDrawList()->AddRectFilled(
          at, at + ImVec2(drawn, drawn),
          faded(ink, std::lerp(0.35F, 1.0F, std::sqrt(shade / densest))));
    }
  }
}

void ObjectPicture::draw(Area box) {
  const ImVec2 inside = box.size() - px(6, 6);
  const Size room{std::max(std::lround(inside.x), 1L), std::max(std::lround(inside.y), 1L)};
  if (std::exchange(room_, room) != room) thumbnail_ = thumbnail_of(pattern_, room);
  ImGui::GetWindowDrawList()->AddRectFilled(box.low, box.high, colour::well, px(4));
  draw_thumbnail(thumbnail_, box.at(0.5F, 0.5F), room);
}

}  // namespace warplife::ui
