#include "app/panels/search/gallery.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/panels/parts.hpp"
#include "app/ui/widgets.hpp"
#include "core/base/digits.hpp"
#include "core/soups/soups.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

constexpr float least_card_width = 104;
constexpr float picture_height = 54;
constexpr float card_height = 92;
constexpr float details_height = 78;
constexpr size_t most_pictures = 1000;
constexpr Seconds time_to_aim{1.5};

void open_pattern(Session& session, Pattern pattern) {
  log_line("Opening " + pattern.description.name);
  session.editor.paste.reset();
  session.post(command::OpenPattern{std::move(pattern), /*browsing=*/true});
}

void copy_button(Session& session, const char* label, const std::string& words) {
  if (ImGui::Button(label)) copy_text(session, words);
  tooltip(words);
}

std::string remark_on(const Findings& findings, Wing wing) {
  const search::Census& census = findings.census;
  if (wing != Wing::endless) return exhibits_in(findings, wing) == 0 ? "Nothing yet." : "";
  const uint64_t all = census.growing.count + census.unsettled.count;
  if (all == 0) return "Every soup so far has settled.";
  return fmt::format("Growing for ever: {}. Unsettled: {}.{}", with_commas(census.growing.count),
                     with_commas(census.unsettled.count),
                     all > exhibits_in(findings, wing) ? " These are the first." : "");
}

}  // namespace

void Gallery::wings() {
  const search::Census& census = shown_->census;
  const uint64_t endless = census.growing.count + census.unsettled.count;
  // What follows ### keeps a button the same one while its count changes.
  const std::string objects = counted(census.objects.size(), "kind") + "###objects";
  const std::string others = fmt::format("{} not settled###endless", with_commas(endless));
  const std::array<std::string_view, 3> labels = {objects, "Longest-lived", others};
  if (int wing = static_cast<int>(wing_); segmented("wing", labels, wing)) {
    wing_ = static_cast<Wing>(wing);
  }
}

void Gallery::card(Session& session, const Exhibit& exhibit, ImVec2 size) {
  const search::Recipe& recipe = shown_->census.recipe;
  const std::string key = exhibit.key();
  if (ImGui::InvisibleButton(key.c_str(), size)) {
    chosen_ = exhibit;
    open_pattern(session, ImGui::GetIO().KeyShift ? soup_pattern(recipe, exhibit.soups.front())
                                                  : pattern_of(exhibit, recipe));
  }
  const auto [low, high] = last_item();
  const bool hovered = ImGui::IsItemHovered();
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(low, high, hovered ? colour::hovered : colour::raised, px(6));
  if (chosen_ && chosen_->key() == key) draw.AddRect(low, high, colour::accent, px(6));

  if (!pictures_.contains(key)) {
    pictures_.try_emplace(key, pattern_of(exhibit, recipe).cells, recipe.rule);
  }
  pictures_.at(key).draw({low + px(3, 3), ImVec2(high.x - px(3), low.y + px(3 + picture_height))});
  const auto line = [&, middle = low.x + size.x / 2, bottom = high.y](const std::string& words,
                                                                      float above, ImU32 ink) {
    draw_text({middle, bottom - px(above)}, shortened(words, size.x - px(8), Font::small), ink,
              Font::small, {0.5F, 0.5F});
  };
  line(exhibit.title, 25, colour::text);
  line(exhibit.caption, 10, colour::muted);
  tooltip(exhibit.about, exhibit.title);
}

void Gallery::cards(Session& session) {
  if (const std::string remark = remark_on(*shown_, wing_); !remark.empty()) {
    paragraph(remark, colour::muted, Font::small);
  }
  if (pictures_.size() > most_pictures) pictures_.clear();
  const float gap = px(6);
  const float room = ImGui::GetContentRegionAvail().x + gap;
  const int columns = std::max(1, static_cast<int>(room / px(least_card_width)));
  const ImVec2 size(std::max(std::floor(room / columns) - gap, 1.0F), px(card_height));
  const int count = static_cast<int>(exhibits_in(*shown_, wing_));

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
  ImGuiListClipper rows;
  rows.Begin((count + columns - 1) / columns, size.y + gap);
  while (rows.Step()) {
    const int end = std::min(rows.DisplayEnd * columns, count);
    for (int index = rows.DisplayStart * columns; index < end; ++index) {
      if (index % columns != 0) ImGui::SameLine();
      attempt(session, [&] { card(session, exhibit_at(*shown_, wing_, index), size); });
    }
  }
  ImGui::PopStyleVar();

  const ImVec2 moved = ImGui::GetIO().MouseDelta;
  if (!ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
    aiming_until_ = {};
  } else if (moved.x != 0 || moved.y != 0 || ImGui::IsAnyItemHovered() ||
             ImGui::IsAnyItemActive()) {
    aiming_until_ = clock_now() + time_to_aim;
  }
}

void Gallery::details(Session& session) const {
  if (!chosen_) {
    paragraph(
        "The rarest come first. Click a card to open it as a new board, or Shift+click for the "
        "soup that made it. Undo brings your board back.",
        colour::muted, Font::small);
    return;
  }
  const search::Recipe& recipe = shown_->census.recipe;
  const float width = ImGui::GetContentRegionAvail().x;
  heading(shortened(chosen_->title, width, Font::bold));
  text(shortened(chosen_->about, width, Font::small), colour::muted, Font::small);

  const UseFont small(Font::small);
  const std::vector<uint64_t>& soups = chosen_->soups;
  if (!chosen_->apgcode.empty()) {
    if (ImGui::Button("Open its soup")) open_pattern(session, soup_pattern(recipe, soups.front()));
    tooltip("The first that made it: " + recipe.seed(soups.front()));
    ImGui::SameLine(0, px(4));
    copy_button(session, "Copy apgcode", chosen_->apgcode);
    ImGui::SameLine(0, px(4));
  }
  copy_button(session, "Copy seed", search::soup_name(recipe, soups.front()));
}

void Gallery::draw(Session& session, const std::shared_ptr<const Findings>& latest) {
  if (shown_ != latest && clock_now() >= aiming_until_) {
    shown_ = latest;
    if (chosen_) chosen_ = brought_up_to_date(*chosen_, *shown_);
  }
  if (shown_ != latest) session.frame_wanted = true;

  wings();
  ImGui::PushID(static_cast<int>(wing_));  // Each keeps its own scrolling.
  ImGui::BeginChild("cards", {0, -px(details_height)});
  cards(session);
  ImGui::EndChild();
  ImGui::PopID();

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 5));
  ImGui::Separator();
  details(session);
  ImGui::PopStyleVar();
}

}  // namespace warplife::panels
