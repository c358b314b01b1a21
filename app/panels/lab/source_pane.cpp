#include "app/panels/lab/source_pane.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/panels/lab/common.hpp"
#include "core/base/text.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

constexpr size_t longest_line = 105;  // With its number.

// Comments carry the lesson, so they get a colour of their own.
void show_source(std::string_view source) {
  // A lesson that is cut off at the right is harder to read than a small one.
  const bool fits =
      text_size(std::string(longest_line, ' '), Font::code).x <= ImGui::GetContentRegionAvail().x;
  const Font font = fits ? Font::code : Font::small_code;
  std::vector<std::string_view> lines;
  while (!source.empty()) {
    const size_t end = std::min(source.find('\n'), source.size() - 1) + 1;
    lines.push_back(trimmed_end(source.substr(0, end)));
    source.remove_prefix(end);
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 1));
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(lines.size()));
  while (clipper.Step()) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
      const std::string_view line = lines[index];
      const size_t comment = std::min(line.find("//"), line.size());
      text(fmt::format("{:>3}  ", index + 1), colour::faint, font);
      ImGui::SameLine();
      text(line.substr(0, comment), colour::text, font);
      ImGui::SameLine();
      text(line.substr(comment), faded(colour::accent, 0.85F), font);
    }
  }
  ImGui::PopStyleVar();
}

}  // namespace

void source_pane(const std::vector<SourceFile>& files, size_t& file, bool& wide) {
  if (toggle_button("Wide", wide, px(64, 0))) wide = !wide;
  tooltip("Gives the source the whole panel.");
  if (files.empty()) return;
  ImGui::SameLine();
  file = std::min(file, files.size() - 1);
  name_picker(
      "##file", files.size(), [&](size_t index) { return files[index].path; }, file,
      ImGui::GetContentRegionAvail().x);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colour::well);
  ImGui::PushID(files[file].path.c_str());  // Each file keeps its own scroll position.
  if (ImGui::BeginChild("source", {0, 0}, true, ImGuiWindowFlags_HorizontalScrollbar)) {
    show_source(files[file].text);
  }
  ImGui::EndChild();
  ImGui::PopID();
  ImGui::PopStyleColor();
}

}  // namespace warplife::panels
