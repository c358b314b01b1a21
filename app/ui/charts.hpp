// What charts are made of. They draw into the current ImGui window.
#pragma once

#include <span>

#include "app/ui/theme.hpp"

namespace warplife::ui {

struct LogScale {
  double low = 1;
  double high = 10;

  // From 0 at `low` to 1 at `high`, and no farther.
  float position(double value) const;
  double value(float position) const;
};

// The whole powers of ten around two positive values.
LogScale decades_around(double least, double most);

// A rectangle on the screen.
struct Area {
  ImVec2 low;
  ImVec2 high;

  ImVec2 size() const { return high - low; }

  // For shares from 0 to 1, rightward and upward.
  ImVec2 at(float x, float y) const { return {low.x + x * size().x, high.y - y * size().y}; }
};

inline Area last_item() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

// An item as wide as the window allows, with a chart's dark ground.
Area chart_area(float height);

// Fills `share` of the box from the left, over a faint track.
void draw_bar(Area box, float share, ImU32 ink);

// A line with a tinted area beneath it, through points whose x and y are shares of the box.
void draw_area_line(Area box, std::span<const ImVec2> points, ImU32 ink);

}  // namespace warplife::ui
