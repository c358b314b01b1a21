#include "app/panels/library_panel.hpp"

#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/panels/field_keys.hpp"
#include "app/session/shelf.hpp"
#include "app/ui/fonts.hpp"
#include "app/ui/widgets.hpp"

namespace warplife::panels {
namespace {

using namespace ui;

// So many on either side of the chosen card are previewed too, for PgDn to pass over the refused.
constexpr int64_t look_ahead = 32;

void take(Session& session, const LibraryCard& card) {
  const Shelf::Item item = card.item();
  session.shelf.chosen = item.name;
  if (item.classic != nullptr) {
    log_line("Floating " + item.name);
    start_paste(session, *item.classic);
  } else if (!item.refused) {
    open_item(session, item);
  }
}

bool is_within(const std::string& section, const std::string& outer) {
  return outer.empty() || (section + "/").starts_with(outer + "/");
}

void folder_row(Session& session) {
  const float button = px(84);
  const float room = ImGui::GetContentRegionAvail().x - button;
  const std::string& folder = session.settings.library_folder;
  ImGui::AlignTextToFramePadding();
  text(fitted(folder.empty() ? "No folder yet" : folder, {room - px(8), px(20)}, Font::small),
       colour::muted, Font::small);
  if (!folder.empty()) tooltip(folder);
  ImGui::SameLine(ImGui::GetCursorPosX() + room);
  if (ImGui::Button("Choose…", {button, 0})) choose_folder(session);
}

}  // namespace

void LibraryPanel::show(const Session& session, Source source) {
  source_ = source;
  section_.clear();
  cards_.clear();
  browser_.reset();
  filters_changed_ = true;
  // Golly's other folders are mostly for rules of more states.
  if (source == golly && golly_) {
    browser_ = std::make_shared<FolderBrowser>(*golly_, thumbnail_room(), "Life");
  } else if (source == folder && !session.settings.library_folder.empty()) {
    browser_ =
        std::make_shared<FolderBrowser>(session.settings.library_folder, thumbnail_room(), "");
  }
}

void LibraryPanel::sources(Session& session) {
  constexpr std::array<std::string_view, 3> labels = {"Classics", "Golly", "Folder"};
  if (int chosen = source_; segmented("source", labels, chosen)) {
    golly_ = golly_collection();
    query_.clear();
    search_wants_keys_ = true;
    show(session, static_cast<Source>(chosen));
  }
  search_wants_keys_ |= ImGui::IsItemDeactivated();  // The tab that was showing already.
  if (source_ == folder) folder_row(session);
}

bool LibraryPanel::search_box(Session& session) {
  int moves = 0;
  const auto on_arrow = [](ImGuiInputTextCallbackData* data) {
    *static_cast<int*>(data->UserData) += data->EventKey == ImGuiKey_DownArrow ? 1 : -1;
    return 0;
  };
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  ask_for_glyphs(query_);
  const std::string before = query_;
  const bool entered = ImGui::InputTextWithHint(
      "##search",
      source_ == classics ? "Search names, people, periods, speeds" : "Search names and folders",
      &query_,
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll |
          ImGuiInputTextFlags_CallbackHistory,
      on_arrow, &moves);
  if (left_by_escape()) {
    query_ = before;  // ImGui has taken the typing back, but PgDn should go on among its matches.
    find_panel(session, library_title).open = false;
  }
  if (query_ != before) {
    filters_changed_ = true;
    session.shelf.chosen.clear();
    list_cards(session);  // A key in the same frame is meant for these matches.
  }
  if (moves != 0) move_choice(session, moves);
  pass_on_page_keys(session);
  if (std::exchange(session.shelf.chosen_is_new, false)) {
    scroll_to_chosen_ = true;
    if (ImGui::IsItemActive()) ImGui::ClearActiveID();  // Enter now runs what was opened.
  }
  return entered;
}

void LibraryPanel::category_chips() {
  const UseFont small(Font::small);
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  const auto chip = [this](std::string_view label, std::string_view category) {
    if (!toggle_button(std::string(label).c_str(), section_ == category)) return;
    section_ = category;
    search_wants_keys_ = true;
    filters_changed_ = true;
  };
  chip("All", {});
  for (const LibraryCategory& category : library_categories) {
    const float width =
        text_size(category.title, Font::small).x + 2 * ImGui::GetStyle().FramePadding.x;
    if (ImGui::GetItemRectMax().x + px(4) + width <= right) ImGui::SameLine(0, px(4));
    chip(category.title, category.title);
  }
}

void LibraryPanel::section_choice() {
  const auto& entries = browser_->entries();
  if (std::ranges::all_of(entries, [](const auto& one) { return one.file.section.empty(); }))
    return;
  const float width = ImGui::GetContentRegionAvail().x;
  const auto label = [=](const std::string& section) {
    return section.empty() ? "All folders" : shortened(section, width - px(48));
  };
  ImGui::SetNextItemWidth(width);
  if (!ImGui::BeginCombo("##section", drawable(label(section_)).c_str(),
                         ImGuiComboFlags_HeightLarge)) {
    return;
  }
  int index = 0;
  const auto offer = [&](const std::string& section) {
    if (!named_choice(index++, label(section), section == section_)) return;
    section_ = section;
    search_wants_keys_ = true;
    filters_changed_ = true;
  };
  offer("");
  std::string last;
  for (const FolderBrowser::Entry& entry : entries) {
    if (entry.file.section == last) continue;
    std::filesystem::path section;
    for (const std::filesystem::path& part : std::filesystem::path(entry.file.section)) {
      section /= part;
      if (!is_within(last, section)) offer(section);
    }
    last = entry.file.section;
  }
  ImGui::EndCombo();
}

void LibraryPanel::list_cards(Session& session) {
  cards_.clear();
  if (source_ == classics) {
    for (const auto& [entry, by_name] : search_library(query_)) {
      if (!section_.empty() && entry->category != section_) continue;
      cards_.push_back({std::string(by_name ? "By name" : entry->category), entry});
    }
  } else if (browser_) {
    for (const FolderBrowser::Entry& entry : browser_->entries()) {
      const auto& [path, section] = entry.file;
      if (is_within(section, section_) &&
          has_every_word(section + "/" + path.filename().string(), query_)) {
        cards_.push_back({section, nullptr, &entry});
      }
    }
  }
  session.shelf.items.resize(cards_.size());
  std::ranges::transform(cards_, session.shelf.items.begin(), &LibraryCard::item);
}

const LibraryCard* LibraryPanel::chosen_card(const Session& session) const {
  const auto chosen = std::ranges::find(cards_, session.shelf.chosen, &LibraryCard::name);
  return chosen == cards_.end() ? nullptr : &*chosen;
}

void LibraryPanel::move_choice(Session& session, int by) {
  if (cards_.empty()) return;
  const LibraryCard* chosen = chosen_card(session);
  const int64_t place = chosen == nullptr ? 0 : chosen - cards_.data() + by;
  session.shelf.chosen = cards_[std::clamp<int64_t>(place, 0, std::ssize(cards_) - 1)].name();
  scroll_to_chosen_ = true;
}

const LibraryCard* LibraryPanel::cards(Session& session) {
  const float gap = px(6);
  const float room = ImGui::GetContentRegionAvail().x + gap;
  const int columns = std::max(1, static_cast<int>(room / px(100)));
  const LibraryCard* chosen = chosen_card(session);
  const LibraryCard* hovered = nullptr;
  std::vector<size_t> in_view;
  std::vector<size_t> near_chosen;
  std::string_view section;
  int place = 0;
  for (const LibraryCard& card : cards_) {
    if (card.section != section) {
      heading(section = card.section);
      place = 0;
    }
    if (place++ % columns != 0) ImGui::SameLine(0, gap);
    if (draw_card(card, std::floor(room / columns) - gap, &card == chosen)) take(session, card);
    if (ImGui::IsItemHovered()) hovered = &card;
    if (&card == chosen && scroll_to_chosen_ &&
        (ImGui::GetItemRectMin().y < ImGui::GetWindowPos().y ||
         ImGui::GetItemRectMax().y > ImGui::GetWindowPos().y + ImGui::GetWindowHeight())) {
      ImGui::SetScrollHereY();
      session.frame_wanted = true;
    }
    if (card.file == nullptr) continue;
    const size_t entry = card.file - browser_->entries().data();
    if (ImGui::IsItemVisible()) in_view.push_back(entry);
    if (chosen != nullptr && std::abs(&card - chosen) <= look_ahead) near_chosen.push_back(entry);
  }
  if (std::exchange(scroll_to_chosen_, false)) pointing_ = false;
  if (browser_) {
    attempt(session, [&] {
      browser_->preview(in_view);
      browser_->preview(near_chosen);
    });
  }
  return hovered;
}

void LibraryPanel::remarks(const Session& session) const {
  if (browser_ && !browser_->remark().empty()) {
    paragraph(as_sentence(session, browser_->remark()) + ".", colour::warning, Font::small);
    if (browser_->entries().empty()) return;
  }
  if (!cards_.empty()) return;
  const auto say = [](std::string_view words) { paragraph(words, colour::muted); };
  if (source_ == golly && !browser_) {
    return say("Golly is not installed. If you have its Patterns folder, choose it under Folder.");
  }
  if (source_ == folder && !browser_) return say("Choose a folder, or drop one on the window.");
  if (browser_ && browser_->listing()) return say("Looking…");
  if (browser_ && browser_->entries().empty()) return say("There are no pattern files here.");
  say(section_.empty() ? "No pattern matches." : "Nothing here matches. Try All.");
}

void LibraryPanel::details(Session& session, const LibraryCard* card) const {
  if (card == nullptr) {
    paragraph(source_ == classics
                  ? "Click a pattern, then click the board to stamp it. Point at one to read about "
                    "it. PgDn opens the next alone."
                  : "Click a pattern to open it, or point at one to read about it. PgDn opens the "
                    "next, even with the library closed.",
              colour::muted);
    return;
  }
  const bool offers_opening = card->classic != nullptr && card == chosen_card(session);
  const float button = px(96);
  const float room = ImGui::GetContentRegionAvail().x - (offers_opening ? button : 0);
  ImGui::AlignTextToFramePadding();
  heading(shortened(card_title(*card), room, Font::bold));
  if (offers_opening) {
    const UseFont small(Font::small);
    ImGui::SameLine(room);
    if (ImGui::Button("Open alone", {button, 0})) {
      find_panel(session, library_title).open = false;
      open_item(session, card->item());
    }
    tooltip(
        "Replaces the board with this pattern, under its own rule. Undo brings the board back.");
  }
  describe_card(session, *card);
}

void LibraryPanel::operator()(Session& session) {
  const bool new_folder = std::exchange(session.shelf.folder_is_new, false);
  if (new_folder) {
    query_.clear();
    show(session, folder);
  } else if (ImGui::IsWindowAppearing() && source_ == folder) {
    show(session, folder);  // Its files may have changed.
  }
  sources(session);
  if (ImGui::IsWindowAppearing() || new_folder) {
    ImGui::SetKeyboardFocusHere();
    scroll_to_chosen_ = std::exchange(session.shelf.chosen_is_new, false);
  }
  if (std::exchange(search_wants_keys_, false)) ImGui::SetKeyboardFocusHere();
  const bool entered = search_box(session);
  const ImGuiID search = field_id();
  if (source_ == classics) category_chips();
  if (browser_) section_choice();
  scroll_to_chosen_ |= browser_ && browser_->listing();
  if ((browser_ && browser_->collect()) || filters_changed_) list_cards(session);
  if (entered) {
    if (!query_.empty()) move_choice(session, 0);  // To the first match, if none is chosen.
    const LibraryCard* chosen = chosen_card(session);
    if (chosen != nullptr) take(session, *chosen);
    if (chosen == nullptr || chosen->item().refused) keep_keyboard(search);
  }

  if (search_wants_keys_) session.frame_wanted = true;

  ImGui::Separator();
  ImGui::BeginChild("cards", {0, -px(104)});
  if (std::exchange(filters_changed_, false)) ImGui::SetScrollY(0);
  remarks(session);
  const LibraryCard* hovered = cards(session);
  ImGui::EndChild();
  if (browser_ && browser_->working()) session.frame_wanted = true;

  ImGui::Separator();
  ImGui::BeginChild("details");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 3));
  // A pointer at rest must not hide what the keys have chosen.
  if (const ImVec2 moved = ImGui::GetIO().MouseDelta; moved.x != 0 || moved.y != 0)
    pointing_ = true;
  details(session, hovered != nullptr && pointing_ ? hovered : chosen_card(session));
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

}  // namespace warplife::panels
