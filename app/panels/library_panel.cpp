#include "app/panels/library_panel.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/ui/charts.hpp"
#include "app/ui/fonts.hpp"
#include "app/ui/widgets.hpp"

namespace warplife::panels {
namespace {

using ui::Font;
using ui::px;
namespace colour = ui::colour;

// Cells are a whole number of pixels where they are at least one, so that they stay even.
void draw_thumbnail(const Cells& cells, ImVec2 middle, ImVec2 room) {
  const Box& frame = cells.frame();
  const double zoom = std::min(room.x / to_double(frame.width), room.y / to_double(frame.height));
  const View view = cells.view(frame, render::Camera{.zoom = 2 * zoom}.level());
  if (!view.image) return;
  const auto [width, height] = view.image->size();
  const std::vector<uint8_t> shades = view.image->shades();
  const float fitting = std::min<float>(std::ldexp(zoom, view.level), px(9));
  const float side = fitting < 1 ? fitting : std::floor(fitting);
  const float drawn = side >= 4 ? side - 1 : std::max(side, 1.0F);
  const ImVec2 corner = middle - ImVec2(width, height) * (side / 2);
  for (int64_t y = 0; y < height; ++y) {
    for (int64_t x = 0; x < width; ++x) {
      if (shades[y * width + x] == 0) continue;
      const ImVec2 at(std::round(corner.x + x * side), std::round(corner.y + y * side));
      ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2(drawn, drawn), colour::accent);
    }
  }
}

// Returns whether it was clicked.
bool card(const LibraryEntry& entry, float width, bool chosen) {
  const float picture_height = px(62);
  const float caption_height = px(24);
  const bool clicked =
      ImGui::InvisibleButton(entry.name().c_str(), {width, picture_height + caption_height});
  if (!ImGui::IsItemVisible()) return clicked;
  const bool hovered = ImGui::IsItemHovered();
  const auto [low, high] = ui::last_item();
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(low, high, hovered ? colour::hovered : colour::raised, px(6));
  if (chosen) draw.AddRect(low, high, colour::accent, px(6));
  draw_thumbnail(entry.pattern.cells, low + ImVec2(width / 2, picture_height / 2 + px(2)),
                 ImVec2(width, picture_height) - px(10, 10));
  ui::draw_text({low.x + width / 2, high.y - caption_height / 2 - px(1)},
                ui::shortened(entry.name(), width - px(8), Font::small),
                hovered || chosen ? colour::text : colour::muted, Font::small, {0.5F, 0.5F});
  return clicked;
}

// At the right end of the last item's line.
void open_button(Session& session, const Pattern& pattern) {
  const ui::UseFont small(Font::small);
  const float width = px(96);
  ImGui::SameLine(ImGui::GetContentRegionAvail().x - width);
  if (ImGui::Button("Open alone", {width, 0})) {
    session.editor.paste.reset();
    find_panel(session, LibraryPanel::title).open = false;
    session.post(command::OpenPattern{pattern});
  }
  ui::tooltip(
      "Replaces the board with this pattern, under its own rule. Undo brings the board back.");
}

}  // namespace

void LibraryPanel::filters() {
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  ui::ask_for_glyphs(query_);
  filters_changed_ |=
      ImGui::InputTextWithHint("##search", "Search names, people, periods, speeds", &query_);

  const ui::UseFont small(Font::small);
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  const auto chip = [this](std::string_view label, std::string_view category) {
    if (!ui::toggle_button(std::string(label).c_str(), category_ == category)) return;
    category_ = category;
    filters_changed_ = true;
  };
  chip("All", {});
  for (const LibraryCategory& category : library_categories) {
    const float width =
        ui::text_size(category.title, Font::small).x + 2 * ImGui::GetStyle().FramePadding.x;
    if (ImGui::GetItemRectMax().x + px(4) + width <= right) ImGui::SameLine(0, px(4));
    chip(category.title, category.title);
  }
}

const LibraryEntry* LibraryPanel::cards(Session& session) {
  if (std::exchange(filters_changed_, false)) ImGui::SetScrollY(0);
  const float gap = px(6);
  const float room = ImGui::GetContentRegionAvail().x + gap;
  const int columns = std::max(1, static_cast<int>(room / px(100)));
  const LibraryEntry* hovered = nullptr;
  std::string_view section;
  int place = 0;
  for (const LibraryHit& hit : search_library(query_)) {
    const LibraryEntry& entry = *hit.entry;
    if (!category_.empty() && entry.category != category_) continue;
    if (const std::string_view group = hit.by_name ? "By name" : entry.category; group != section) {
      ui::heading(section = group);
      place = 0;
    }
    if (place++ % columns != 0) ImGui::SameLine(0, gap);
    if (card(entry, std::floor(room / columns) - gap, &entry == chosen_)) {
      chosen_ = &entry;
      start_paste(session, entry.pattern);
    }
    if (ImGui::IsItemHovered()) hovered = &entry;
  }
  if (section.empty()) {
    ui::paragraph(category_.empty() ? "No pattern matches." : "Nothing here matches. Try All.",
                  colour::muted);
  }
  return hovered;
}

void LibraryPanel::details(Session& session, const LibraryEntry* entry) const {
  if (entry == nullptr) {
    ui::paragraph(
        "Click a pattern, then click the board to stamp it. Point at one to read about it.",
        colour::muted);
    return;
  }
  const Pattern& pattern = entry->pattern;
  ImGui::AlignTextToFramePadding();
  ui::heading(entry->name());
  if (entry == chosen_) open_button(session, pattern);
  ui::text(entry->behaviour() + (pattern.rule == Rule() ? "" : " in " + entry->rule),
           colour::accent, Font::small);
  if (!pattern.description.author.empty()) {
    ui::text("Found by " + pattern.description.author, colour::muted, Font::small);
  }
  ui::paragraph(entry->summary(), colour::text, Font::small);
}

void LibraryPanel::operator()(Session& session) {
  filters();
  ImGui::Separator();
  ImGui::BeginChild("cards", {0, -px(104)});
  const LibraryEntry* hovered = cards(session);
  ImGui::EndChild();
  ImGui::Separator();
  ImGui::BeginChild("details");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 3));
  details(session, hovered != nullptr ? hovered : chosen_);
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

}  // namespace warplife::panels
