// Wrapped text of many pages. It is laid out once, and only the lines in view are drawn.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/ui/theme.hpp"

namespace warplife::ui {

class LongText {
 public:
  LongText(std::string_view words, Font font);
  LongText(const LongText&) = delete;
  LongText& operator=(const LongText&) = delete;

  void draw(ImU32 ink);

 private:
  void wrap();

  std::string text_;
  Font font_;
  std::vector<std::string_view> lines_;
  float width_ = 0;  // These two are what lines_ were wrapped for.
  int fonts_version_ = -1;
};

}  // namespace warplife::ui
