#include "app/ui/icons.hpp"

#include <charconv>
#include <optional>

#include "app/ui/theme.hpp"

namespace warplife::ui {

void draw_icon(Icon icon, ImVec2 centre, unsigned ink) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const float unit = px(16) / 16;
  const auto stroke = [&] { draw.PathStroke(ink, ImDrawFlags_None, 1.5F * unit); };
  std::optional<float> x;
  const char* const end = icon.data() + icon.size();
  for (const char* next = icon.data(); next < end;) {
    float number = 0;
    const auto [after, error] = std::from_chars(next, end, number);
    if (error != std::errc{}) {
      if (*next == 'M') stroke();
      if (*next == 'Z') draw.PathStroke(ink, ImDrawFlags_Closed, 1.5F * unit);
      if (*next == 'F') draw.PathFillConvex(ink);
      ++next;
      continue;
    }
    next = after;
    if (x) draw.PathLineTo(centre + ImVec2(*x - 8, number - 8) * unit);
    x = x ? std::nullopt : std::optional(number);
  }
  stroke();
}

}  // namespace warplife::ui
