#include "app/panels/lab/source_pane.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "app/ui/syntax.hpp"
#include "app/ui/widgets.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

constexpr size_t longest_line = 105;  // With its number.

// Comments carry the lesson, so they are not dimmed.
ImU32 ink_of(Syntax kind) {
  constexpr std::array inks = {colour::text,  faded(colour::accent, 0.85F),
                               rgb(0x82AAFF), colour::warning,
                               colour::cpu,   rgb(0xC792EA)};
  return inks[static_cast<size_t>(kind)];
}

bool is_ptx(const SourceFile& file) { return file.path.ends_with(".ptx"); }

// PTX runs to thousands of lines, too many to colour in every frame.
const std::vector<CodeLine>& coloured(const SourceFile& file) {
  static std::string text;
  static std::vector<CodeLine> lines;
  if (text != file.text) {
    text = file.text;
    lines = is_ptx(file) ? ptx_lines(text) : cpp_lines(text);
  }
  return lines;
}

void show_source(const std::vector<CodeLine>& lines) {
  // A lesson that is cut off at the right is harder to read than a small one.
  const bool fits =
      text_size(std::string(longest_line, ' '), Font::code).x <= ImGui::GetContentRegionAvail().x;
  const Font font = fits ? Font::code : Font::small_code;
  const float line_height = text_size(" ", font).y + px(1);

  // Only at first, so that a reload keeps the reader's place.
  bool& opened = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("opened"));
  if (!std::exchange(opened, true)) ImGui::SetScrollY(line_height * opening_line(lines));

  const size_t digits = std::max<size_t>(std::to_string(lines.size()).size(), 3);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 1));
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(lines.size()), line_height);
  while (clipper.Step()) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
      text(fmt::format("{:>{}}  ", index + 1, digits), colour::faint, font);
      for (const Token& token : lines[index]) {
        ImGui::SameLine();
        text(token.text, ink_of(token.kind), font);
      }
    }
  }
  ImGui::PopStyleVar();
}

// Goes between the PTX and the first file, if there is PTX.
void ptx_button(const std::vector<SourceFile>& files, size_t& file) {
  const size_t ptx = std::ranges::find_if(files, is_ptx) - files.begin();
  if (ptx == files.size()) return;
  if (toggle_button("PTX", file == ptx, px(56, 0))) file = file == ptx ? 0 : ptx;
  tooltip(
      "The instructions that the compiler made of your kernel, before they are fitted to a card.");
  ImGui::SameLine();
}

}  // namespace

void source_pane(const std::vector<SourceFile>& files, size_t& file, bool& wide) {
  if (toggle_button("Wide", wide, px(64, 0))) wide = !wide;
  tooltip("Gives the source the whole panel.");
  if (files.empty()) return;
  ImGui::SameLine();
  file = std::min(file, files.size() - 1);
  ptx_button(files, file);
  name_picker(
      "##file", files.size(), [&](size_t index) { return files[index].path; }, file,
      ImGui::GetContentRegionAvail().x);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colour::well);
  ImGui::PushID(files[file].path.c_str());  // Each file keeps its own scroll position.
  if (ImGui::BeginChild("source", {0, 0}, true, ImGuiWindowFlags_HorizontalScrollbar)) {
    show_source(coloured(files[file]));
  }
  ImGui::EndChild();
  ImGui::PopID();
  ImGui::PopStyleColor();
}

}  // namespace warplife::panels
