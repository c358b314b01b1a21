// What the user is in the middle of: the tool, a drag, the selection, a paste. It needs no window.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "app/editor/tool.hpp"
#include "core/history/history_status.hpp"
#include "core/simulation/command.hpp"

namespace warplife {

// Cells that are shown over the board but are not on it.
struct Floating {
  std::shared_ptr<const Cells> cells;  // The same for as long as only their place changes.
  Place shift;

  Cells placed() const { return cells->moved(shift); }
};

struct Gesture {
  const Tool* tool = nullptr;
  Drag drag;
  uint64_t number = 0;
  ToolEffect effect;  // Of the latest event, less its edit.
  std::shared_ptr<const Cells> carried;
};

// The selection goes ahead of its cells, as the simulation has yet to move or turn them.
struct Carry {
  Box from;
  Box to;
};

struct Editor {
  const Tool* tool = &tools().front();
  std::map<const Tool*, int> brushes;  // Those the user has changed.
  int state = 1;                       // That tools draw in. Never 0, and one of the rule's.
  Soup soup;
  std::optional<Size> soup_size;  // As RandomFill has these two.
  Symmetry symmetry = Symmetry::c1;
  std::optional<uint64_t> next_seed;  // Takes the place of its seed once a fill has used it.
  Blend paste_blend = Blend::add;

  std::optional<Box> selection;
  std::optional<Box> selection_told;  // To the simulation.
  std::optional<Carry> carry;
  uint64_t carries_seen = 0;
  std::shared_ptr<const Cells> paste;      // Follows the pointer until it lands.
  Place paste_offset;                      // From being centred on the pointer.
  std::shared_ptr<const Cells> advancing;  // The paste whose next generation has been asked for.
  bool fits_selection = false;             // Once the commands so far have run.
  std::optional<Gesture> gesture;
  uint64_t gestures_begun = 0;

  int brush() const { return brushes.contains(tool) ? brushes.at(tool) : tool->brush; }
};

struct Press {
  const Tool* tool = nullptr;
  Place cell;
  bool secondary = false;
  bool on_live_cell = false;
  bool shift = false;
};

// A press, any number of moves, then a release. Each returns the command it gives rise to.
std::optional<Command> begin_drag(Editor& editor, const Press& press);
std::optional<Command> continue_drag(Editor& editor, const Place& cell, render::Pixel moved);
std::optional<Command> end_drag(Editor& editor);
// Ends any drag without a release, and puts the selection back.
void abandon_drag(Editor& editor);

// The paste, centred on the pointer's cell, or else the selection that is being moved.
std::optional<Floating> floating(const Editor& editor, const Place& pointer);

Command land_paste(const Editor& editor, const Place& pointer);

// Turns the paste if there is one, else the selection.
std::optional<Command> turn(Editor& editor, Turn how);

// Likewise moves it.
std::optional<Command> nudge(Editor& editor, const Place& by);

// Takes the place of the paste that was `advancing`, if that still floats.
void take_advanced_paste(Editor& editor, const Cells& next);

// None if the simulation knows of the selection already, or a drag is still changing it.
std::optional<Command> tell_selection(Editor& editor);

// Brings the selection to where edits, or undo, really left it, and the
// seed to the last fill's. Call it only when all the commands so far are done.
void follow_edits(Editor& editor, const EditTraces& traces);

}  // namespace warplife
