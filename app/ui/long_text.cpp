#include "app/ui/long_text.hpp"

#include <imgui.h>

#include <algorithm>

#include "app/ui/fonts.hpp"
#include "app/ui/unicode.hpp"
#include "app/ui/widgets.hpp"

namespace warplife::ui {
namespace {

// Removes the first line of a paragraph, and the spaces that follow it.
std::string_view take_line(std::string_view& paragraph, float width) {
  constexpr size_t most_bytes = 1024;  // Characters of no width would never fill a line.
  const std::string_view start = first_bytes(paragraph, most_bytes);
  const char* end = ImGui::GetFont()->CalcWordWrapPositionA(1, std::to_address(start.begin()),
                                                            std::to_address(start.end()), width);
  std::string_view line = first_bytes(start, end - std::to_address(start.begin()));
  if (line.empty()) line = first_bytes(start, 4);  // Not even one character fits.
  paragraph.remove_prefix(
      std::min(paragraph.find_first_not_of(' ', line.size()), paragraph.size()));
  return line;
}

}  // namespace

LongText::LongText(std::string_view words, Font font) : text_(legible(words)), font_(font) {}

void LongText::wrap() {
  const UseFont use(font_);
  ask_for_glyphs(text_);
  lines_.clear();
  for (std::string_view rest = text_; !rest.empty();) {
    std::string_view paragraph = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(paragraph.size() + 1, rest.size()));
    if (paragraph.empty()) lines_.emplace_back();
    while (!paragraph.empty()) lines_.push_back(take_line(paragraph, width_));
  }
}

void LongText::draw(ImU32 ink) {
  const float width = ImGui::GetContentRegionAvail().x;
  if (width != width_ || fonts_version() != fonts_version_) {
    width_ = width;
    fonts_version_ = fonts_version();
    wrap();
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(lines_.size()));
  while (clipper.Step()) {
    for (int line = clipper.DisplayStart; line < clipper.DisplayEnd; ++line) {
      text(lines_[line], ink, font_);
    }
  }
  ImGui::PopStyleVar();
}

}  // namespace warplife::ui
