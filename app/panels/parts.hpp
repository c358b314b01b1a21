// The fixed parts of the window, and what they share.
#pragma once

#include <string>
#include <string_view>

#include "app/panels/side_plan.hpp"
#include "app/session/session.hpp"
#include "app/ui/big_number.hpp"
#include "app/ui/widgets.hpp"
#include "core/simulation/engine_list.hpp"

namespace warplife::panels {

void menu_bar(Session& session);
void transport(Session& session);
void toolbar(Session& session);
void state_picker(Session& session);
void board_overlay(Session& session);
void board_readout(const Session& session);
void messages(Session& session, double seconds);
void prompt(Session& session);
void help_sheet(Session& session);

// The side panel, and its sections from the top.
void sidebar(Session& session);
void rule_line(Session& session);
void summary(Session& session, const SidePlan& plan);
void engine_list(Session& session, const Listing& listing, const SidePlan& plan, float bottom);
void side_tabs(Session& session, const SidePlan& plan);
void side_notes(const Session& session);

// Each has a row in the table of tabs/tabs.cpp.
void board_tab(Session& session);
void soup_tab(Session& session);
void rule_tab(Session& session);
void view_tab(Session& session);
void about_tab(Session& session);

inline ImVec2 to_imgui(render::Pixel pixel) { return ImVec2(pixel.x, pixel.y); }
inline ImVec2 to_imgui(Size size) { return ImVec2(size.width, size.height); }

// The point at shares x and y of a rectangle, from its top-left.
inline ImVec2 point_in(Rect area, float x, float y) {
  return {area.x + x * area.width, area.y + y * area.height};
}

// Begins a window that fills this part of the layout. Always call ImGui::End.
void begin_region(const char* id, Rect area, ImVec2 padding, ImGuiWindowFlags flags = 0);

// Call it after a panel's contents. When their height changes the panel's follows, as far as there
// is room. Between those times, the size is the user's to change.
void fit_height(const Session& session);

// These perform the action with this label, and show its name and key as a tooltip.
void action_button(Session& session, std::string_view label, ui::Icon icon, bool on = false);
void tool_button(Session& session, const Tool& tool);
void labelled_action(Session& session, const char* label, ImVec2 size = {});
void action_tooltip(const Session& session, std::string_view label, std::string_view words = {});

void symmetry_menu(Symmetry& symmetry);  // It takes the rest of the line.

// Changes the shape of a thread block, while the board runs.
void block_shape_picker(Session& session, const std::vector<BlockShape>& shapes);

// Puts it on the clipboard, and says so.
void copy_text(Session& session, const std::string& text);

std::string speed_up_text(double times);
std::string grid_text(const BoardSpec& spec);  // As "64×64 torus".

}  // namespace warplife::panels
