// Small pictures of patterns and objects. They draw into the current ImGui window.
#pragma once

#include "app/ui/charts.hpp"
#include "core/formats/thumbnail.hpp"

namespace warplife::ui {

// For one that was made for `room`, which is in pixels.
void draw_thumbnail(const Thumbnail& thumbnail, ImVec2 middle, Size room);

// Keep one for each object that is shown: it makes its thumbnail only when its room changes.
class ObjectPicture {
 public:
  ObjectPicture(Cells cells, const Rule& rule)
      : pattern_{.cells = std::move(cells), .rule = rule} {}

  void draw(Area box);  // On a dark ground that fills the box.

 private:
  Pattern pattern_;
  Size room_;
  Thumbnail thumbnail_;
};

}  // namespace warplife::ui
