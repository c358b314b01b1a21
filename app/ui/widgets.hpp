// Controls that the panels share. No text given here is ever taken for a format.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "app/ui/icons.hpp"
#include "app/ui/theme.hpp"

namespace warplife::ui {

void text(std::string_view words, ImU32 ink = colour::text, Font font = Font::text);
void paragraph(std::string_view words, ImU32 ink = colour::text, Font font = Font::text);
void heading(std::string_view words);

// Small print at the right end of the last item's line.
void aside(std::string_view words, ImU32 ink = colour::muted);

// A label in the left column; the next item takes the rest of the line.
void field_label(std::string_view words);

// For the last item, disabled or not. The title is optional.
void tooltip(std::string_view words, std::string_view title = {});
void show_tooltip(std::string_view words, std::string_view title = {});  // Whatever is hovered.

ImVec2 text_size(std::string_view words, Font font = Font::text);

// Draws outside the layout. `pivot` is the point of the text at `place`: (1, 0) is its top right.
void draw_text(ImVec2 place, std::string_view words, ImU32 ink, Font font = Font::text,
               ImVec2 pivot = {0, 0});

// Cut to `width` with an ellipsis.
std::string shortened(std::string_view words, float width, Font font = Font::text);

// With as much of its middle left out as it takes to fit `room` when wrapped.
std::string fitted(std::string_view words, ImVec2 room, Font font = Font::text);

// Scrolls the last item, a text field, to its caret.
void show_caret();

bool primary_button(const char* label, ImVec2 size = {});
bool toggle_button(const char* label, bool on, ImVec2 size = {});
bool icon_button(const char* id, Icon icon, bool on = false, float side = 30);

// An item of a list or menu whose name is the user's text, which ImGui would cut at "##".
bool named_choice(int index, std::string_view name, bool chosen = false, float width = 0);

// A choice between names that are users' text. `name_of(i)` gives each. Returns whether it changed.
bool name_picker(const char* id, size_t count, const std::function<std::string(size_t)>& name_of,
                 size_t& chosen, float width);

// A row of buttons of which one is chosen. Returns whether `chosen` changed.
bool segmented(const char* id, std::span<const std::string_view> labels, int& chosen,
               float width = 0);

// A thin track with a knob, for a position from 0 to 1. Returns whether the user is moving it.
bool track(const char* id, float& position, float width);

// Begins a window without decoration that is as large as its contents. Always call ImGui::End.
void begin_card(const char* id, ImVec2 place, ImVec2 pivot, ImVec2 padding,
                ImGuiWindowFlags flags = 0);

// Keeps the current window above the panels, though not above an open menu.
void stay_in_front();

// Items are greyed out for as long as the object lives, if the condition holds.
class DisabledIf {
 public:
  explicit DisabledIf(bool condition) { ImGui::BeginDisabled(condition); }
  ~DisabledIf() { ImGui::EndDisabled(); }
  DisabledIf(const DisabledIf&) = delete;
  DisabledIf& operator=(const DisabledIf&) = delete;
};

}  // namespace warplife::ui
