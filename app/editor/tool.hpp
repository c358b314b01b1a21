// A tool is a function from a drag of the pointer to its effect. A new one is a file in tools/ and
// a row in tool.cpp, which gives it a button, a menu item, a key and a line on the F1 sheet.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "app/editor/brush.hpp"
#include "app/ui/icons.hpp"
#include "core/history/edit.hpp"
#include "render/camera.hpp"

namespace warplife {

// A drag as it stands after one event: its press, a move, or its release.
struct Drag {
  Place start;
  Place previous;
  Place cell;
  render::Pixel moved{};  // Since the previous event.
  bool released = false;
  bool secondary = false;        // With the right button.
  bool on_live_cell = false;     // In the state that is drawn.
  bool shift = false;            // Was held at the press.
  std::optional<Box> selection;  // As it was at the press.
  int brush = 1;
  Soup soup;  // Its seed differs from drag to drag.
  int state = 1;

  int ink() const { return secondary ? 0 : state; }
};

struct ToolEffect {
  std::optional<Edit> edit;     // All those of one drag are one undo step.
  std::vector<Segment> sketch;  // What a release would draw.
  std::optional<Box> select;    // An empty one ends the selection.
  bool carries_selection = false;
  render::Pixel pan{};
  bool picks_state = false;  // Of the cell.
};

struct Tool {
  std::string_view name;
  std::string_view key;
  std::string_view hint;
  ui::Icon icon;
  int brush = 0;              // The diameter it starts with, or 0 if it has no brush.
  bool needs_states = false;  // Its button is in the state picker.
  ToolEffect (*use)(const Drag&) = nullptr;
};

std::span<const Tool> tools();

// Throws Error if there is none of that name.
const Tool& find_tool(std::string_view name);

}  // namespace warplife
