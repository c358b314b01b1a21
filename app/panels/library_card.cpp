#include "app/panels/library_card.hpp"

#include <imgui.h>

#include <cmath>

#include "app/session/file_requests.hpp"
#include "app/ui/big_number.hpp"
#include "app/ui/charts.hpp"
#include "app/ui/thumbnail.hpp"
#include "app/ui/unicode.hpp"
#include "app/ui/widgets.hpp"
#include "core/base/digits.hpp"

namespace warplife::panels {
namespace {

using namespace ui;
using State = FolderBrowser::State;

void draw_picture(const LibraryCard& card, ImVec2 middle) {
  const auto say = [=](std::string_view words, ImU32 ink) {
    draw_text(middle, words, ink, Font::small, {0.5F, 0.5F});
  };
  if (card.classic != nullptr) {
    return draw_thumbnail(thumbnail_of(card.classic->pattern, thumbnail_room()), middle,
                          thumbnail_room());
  }
  const FolderBrowser::Entry& entry = *card.file;
  if (entry.state == State::refused) return say("Cannot open", faded(colour::error, 0.7F));
  if (entry.state == State::too_large) return say("Large file", colour::muted);
  if (entry.state != State::previewed) return say("…", colour::faint);
  if (entry.preview.extent.population == 0) return say("Empty", colour::muted);
  draw_thumbnail(entry.preview.thumbnail, middle, thumbnail_room());
}

std::string caption(const LibraryCard& card) {
  std::string title = card_title(card);
  if (card.classic != nullptr) return title;
  return title.substr(0, title.size() - full_extension(title).size());
}

void describe_classic(const LibraryEntry& entry) {
  const Pattern& pattern = entry.pattern;
  text(entry.behaviour() + (pattern.rule == Rule() ? "" : " in " + entry.rule), colour::accent,
       Font::small);
  if (!pattern.description.author.empty()) {
    text("Found by " + pattern.description.author, colour::muted, Font::small);
  }
  paragraph(entry.summary(), colour::text, Font::small);
}

}  // namespace

Shelf::Item LibraryCard::item() const {
  if (classic != nullptr) return {name(), &classic->pattern};
  return {name(), nullptr, file->state == State::refused};
}

Size thumbnail_room() { return {std::lround(px(84)), std::lround(px(52))}; }

std::string card_title(const LibraryCard& card) {
  if (card.classic != nullptr) return card.name();
  return abridged(card.file->file.path.filename().string(), 255);  // A name may hold line ends.
}

bool draw_card(const LibraryCard& card, float width, bool chosen) {
  const float picture_height = px(62);
  const float caption_height = px(24);
  ImGui::PushID(static_cast<const void*>(card.name().data()));  // It outlives the card.
  const bool clicked = ImGui::InvisibleButton("card", {width, picture_height + caption_height});
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return clicked;
  const bool hovered = ImGui::IsItemHovered();
  const auto [low, high] = last_item();
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(low, high, hovered ? colour::hovered : colour::raised, px(6));
  if (chosen) draw.AddRect(low, high, colour::accent, px(6));
  draw_picture(card, low + ImVec2(width / 2, picture_height / 2 + px(2)));
  draw_text({low.x + width / 2, high.y - caption_height / 2 - px(1)},
            shortened(caption(card), width - px(8), Font::small),
            hovered || chosen ? colour::text : colour::muted, Font::small, {0.5F, 0.5F});
  return clicked;
}

void describe_card(const Session& session, const LibraryCard& card) {
  if (card.classic != nullptr) return describe_classic(*card.classic);
  const auto& [file, state, preview, refusal] = *card.file;
  if (state == State::refused) {
    paragraph(as_sentence(session, refusal), colour::error, Font::small);
  } else if (state == State::too_large) {
    paragraph("This file is too large for a preview. A click opens it.", colour::muted,
              Font::small);
  } else if (state == State::previewed) {
    const auto& [population, bounds] = preview.extent;
    const std::string facts =
        fmt::format("{} in {} × {}, {}", counted(population, "cell"), short_number(bounds.width),
                    short_number(bounds.height), preview.rule);
    text(shortened(facts, ImGui::GetContentRegionAvail().x, Font::small), colour::accent,
         Font::small);
    paragraph(preview.about, colour::text, Font::small);
  }
}

}  // namespace warplife::panels
