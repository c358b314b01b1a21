// The rows of the table of actions, menu by menu.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/session/actions.hpp"
#include "app/session/clipboard.hpp"
#include "app/session/documents.hpp"
#include "app/session/drawing_state.hpp"
#include "app/session/ending.hpp"
#include "app/session/fills.hpp"
#include "app/session/identifying.hpp"
#include "app/session/pictures.hpp"
#include "app/session/playback.hpp"
#include "app/session/saving.hpp"
#include "app/session/selection.hpp"
#include "app/session/shelf.hpp"
#include "app/session/zooming.hpp"
#include "render/palette.hpp"

namespace warplife {
namespace {

using Run = std::function<void(Session&)>;
using Rows = std::vector<Action>;
using namespace command;

bool has_selection(const Session& s) { return s.editor.selection.has_value(); }
bool has_cells_in_hand(const Session& s) { return s.editor.selection || s.editor.paste; }
bool has_states(const Session& s) { return s.status->spec.rule.states() > 2; }
bool can_go_back(const Session& s) { return s.status->generation > s.status->history.earliest; }

Run posts(const Command& command) {
  return [=](Session& s) { s.post(command); };
}

Run turns(Turn how) {
  return [=](Session& s) {
    post_any(s, turn(s.editor, how));
    if (!s.navigation.camera().hexagonal) return;
    toast(s, Severity::info,
          "This turns the square grid that holds the hexagons, as in Golly. Only a half turn keeps "
          "every cell's neighbours.");
  };
}

Run glides(double x, double y) {
  return
      [=](Session& s) { s.navigation.glide(render::Pixel(x, y) * (s.layout.board.height / 8.0)); };
}

Run zooms(double steps) {
  return [=](Session& s) { zoom_at(s, steps, render::middle(s.layout.board)); };
}

Run changes_speed(int by) {
  return [=](Session& s) { change_speed(s, by); };
}

Run changes_engine(bool forward) {
  return [=](Session& s) { change_engine(s, forward); };
}

// Turning it off pins the engine that the board is on.
Action switches_auto() {
  return {.label = "Automatic engine",
          .keys = {"Ctrl+E"},
          .run =
              [](Session& s) {
                s.post(SelectEngine{s.status->automatic ? s.status->engine().info->name : ""});
              },
          .checked = [](const Session& s) { return s.status->automatic; }};
}

Action switches(std::string label, std::string key, bool Settings::* setting) {
  return {.label = std::move(label),
          .keys = {std::move(key)},
          .run = [=](Session& s) { s.settings.*setting = !(s.settings.*setting); },
          .checked = [=](const Session& s) { return s.settings.*setting; },
          .instant = true};
}

Action switches_hexagons() {
  Action action = switches("Hexagons", "Shift+L", &Settings::hexagons);
  action.enabled = [](const Session& s) { return s.status->spec.rule.hexagonal(); };
  action.instant = false;
  return action;
}

Action grouped(Action action) {
  action.starts_group = true;
  return action;
}

Action repeating(Action action) {
  action.repeats = true;
  return action;
}

Action in_family(std::string family, Action action) {
  action.family = std::move(family);
  return action;
}

Action instant(Action action) {
  action.instant = true;
  return action;
}

Action row(std::string label, std::vector<std::string> keys, Run run,
           std::function<bool(const Session&)> enabled = {}) {
  return {.label = std::move(label),
          .keys = std::move(keys),
          .run = std::move(run),
          .enabled = std::move(enabled)};
}

void new_pattern(Session& s) {
  s.post(Pause{});
  start_board(s, {{{64, 64}, Edges::open, s.status->spec.rule}, no_cells});
}

template <typename Kind>
void edits_selection(Session& s) {
  s.post(Apply{Kind{*s.editor.selection}});
}

void cut_selection(Session& s) {
  copy_selection(s);
  edits_selection<FillArea>(s);
}

// The innermost thing first.
void cancel(Session& s) {
  const auto panel = std::ranges::find(s.panels, true, &Panel::open);
  if (s.editor.gesture) {
    abandon_drag(s.editor);
  } else if (s.side.drawer_open) {
    s.side.drawer_open = false;
  } else if (s.editor.paste) {
    s.editor.paste.reset();
  } else if (s.paste_wait == PasteWait::overdue) {
    s.paste_wait = PasteWait::cancelled;
  } else if (s.status->busy) {
    s.post(Cancel{});
  } else if (panel != s.panels.end()) {
    panel->open = false;
  } else if (s.editor.selection) {
    s.editor.selection.reset();
  } else if (s.filming) {
    s.filming->cancelled = true;
  } else {
    s.settings.welcomed = true;
    s.full_screen = false;
  }
}

Rows file_rows() {
  return {
      row("New pattern", {"Ctrl+N"}, new_pattern),
      row("Open…", {"Ctrl+O"}, open_with_dialog),
      row("Open clipboard", {"Ctrl+Shift+O"}, open_clipboard),
      grouped(row("Browse a folder…", {"Ctrl+Shift+L"}, choose_folder)),
      row("Next in the library", {"PgDn"}, [](Session& s) { open_neighbour(s, /*forward=*/true); }),
      row("Previous in the library", {"PgUp"},
          [](Session& s) { open_neighbour(s, /*forward=*/false); }),
      grouped(row("Save", {"Ctrl+S"}, save)),
      row("Save as…", {"Ctrl+Shift+S"}, save_as),
      grouped(row("Save a picture…", {"Ctrl+P"}, save_picture)),
      row("Record generations…", {"Shift+R"},
          [](Session& s) { find_panel(s, record_panel_title).open = true; }),
      row("Record the view…", {"G"}, record_view, [](const Session& s) { return !s.recording; }),
      row("Record the selection…", {"Shift+G"}, record_selection,
          [](const Session& s) { return s.editor.selection && !s.recording; }),
      row(
          "Stop recording", {"Ctrl+Shift+G"}, [](Session& s) { s.recording.reset(); },
          [](const Session& s) { return s.recording.has_value(); }),
      grouped(row("Quit", {"Ctrl+Q"}, request_quit))};
}

Rows edit_rows() {
  return {repeating(row("Undo", {"Ctrl+Z"}, posts(Undo{}),
                        [](const Session& s) { return !s.status->history.undo.empty(); })),
          repeating(row("Redo", {"Ctrl+Shift+Z", "Ctrl+Y"}, posts(Redo{}),
                        [](const Session& s) { return !s.status->history.redo.empty(); })),
          grouped(row("Cut", {"Ctrl+X"}, cut_selection, has_selection)),
          row("Copy", {"Ctrl+C"}, copy_selection, has_selection),
          row("Paste", {"Ctrl+V"}, paste_clipboard),
          row("Delete", {"Del", "Backspace"}, edits_selection<FillArea>, has_selection),
          row("Clear outside", {"Shift+Del"}, edits_selection<ClearOutside>, has_selection),
          row("Invert", {"Shift+I"}, edits_selection<InvertArea>, has_selection),
          row("Fill at random", {"R", "Ctrl+5"}, fill_selection, has_selection),
          grouped(row("Cancel or deselect", {"Esc"}, cancel))};
}

Action nudges(const std::string& way, std::string key, Point by) {
  return in_family(
      "Nudge", repeating(row(
                   "Nudge " + way, {std::move(key)}, [=](Session& s) { nudge_selection(s, by); },
                   [](const Session& s) { return has_cells_in_hand(s) && !s.editor.gesture; })));
}

Rows selection_rows() {
  return {row("Select all", {"Ctrl+A"}, select_all,
              [](const Session& s) {
                return s.status->extent_stale || !s.status->extent.bounds.empty();
              }),
          row(
              "Deselect", {"Ctrl+K"}, [](Session& s) { s.editor.selection.reset(); },
              [](const Session& s) { return s.editor.selection && !s.editor.gesture; }),
          row("Shrink", {"Shift+S"}, posts(ShrinkSelection{}), has_selection),
          row(
              "Shrink and fit", {"S"},
              [](Session& s) {
                s.post(ShrinkSelection{});
                s.editor.fits_selection = true;
              },
              has_selection),
          repeating(row("Extend by a cell", {"Shift+X"}, grow_selection, has_selection)),
          grouped(nudges("left", "Shift+Left", {-1, 0})),
          nudges("right", "Shift+Right", {1, 0}),
          nudges("up", "Shift+Up", {0, -1}),
          nudges("down", "Shift+Down", {0, 1}),
          row("Rotate clockwise", {">"}, turns(Turn::clockwise), has_cells_in_hand),
          row("Rotate anticlockwise", {"<"}, turns(Turn::anticlockwise), has_cells_in_hand),
          row("Flip left-right", {"X"}, turns(Turn::flip_x), has_cells_in_hand),
          row("Flip top-bottom", {"Y"}, turns(Turn::flip_y), has_cells_in_hand),
          grouped(repeating(row("Advance", {"Ctrl+Space"}, advance_selection, has_cells_in_hand))),
          repeating(row("Advance outside", {"Shift+Space"}, edits_selection<AdvanceOutside>,
                        has_selection))};
}

Rows tool_rows() {
  Rows rows;
  for (const Tool& tool : tools()) {
    rows.push_back(
        {.label = std::string(tool.name),
         .keys = {std::string(tool.key)},
         .run =
             [&](Session& s) {
               s.editor.tool = &tool;
               s.editor.paste.reset();
             },
         .enabled = [&](const Session& s) { return !tool.needs_states || has_states(s); },
         .checked = [&](const Session& s) { return s.editor.tool == &tool; },
         .instant = !tool.needs_states});
  }
  rows.push_back(
      grouped(row("Next state", {"."}, [](Session& s) { change_state(s, 1); }, has_states)));
  rows.push_back(row("Previous state", {","}, [](Session& s) { change_state(s, -1); }, has_states));
  rows.push_back(grouped(row(identify_title, {"?"}, identify)));
  return rows;
}

Action sets_ending(std::string label, AtEnd choice) {
  return in_family("At the end",
                   {.label = std::move(label),
                    .run = [=](Session& s) { s.settings.at_end = choice; },
                    .checked = [=](const Session& s) { return s.settings.at_end == choice; }});
}

Rows run_rows() {
  return {instant(row("Run or pause", {"Enter"},
                      [](Session& s) { s.post(s.running() ? Command(Pause{}) : command::Run{}); })),
          repeating(instant(row("Next generation", {"Space"}, posts(Step{1})))),
          repeating(instant(
              row("Next step", {"Tab"}, [](Session& s) { s.post(Step{s.settings.step}); }))),
          grouped(repeating(row("Back a generation", {"B"}, posts(Step{-1}), can_go_back))),
          repeating(row(
              "Back a step", {"Shift+B"}, [](Session& s) { s.post(Step{-s.settings.step}); },
              can_go_back)),
          row("Step size…", {"N"}, ask_for_step),
          row("Go to generation…", {"Ctrl+G"}, ask_for_generation),
          row("Reset", {"Ctrl+R"}, posts(Reset{})),
          grouped(row(std::string(go_to_ending_label), {"End"}, go_to_ending, has_exact_ending)),
          sets_ending("Keep running", AtEnd::carry_on),
          sets_ending("Pause there", AtEnd::pause),
          sets_ending("Start the next soup", AtEnd::next_soup),
          grouped(instant(row("Faster", {"+", "="}, changes_speed(1)))),
          instant(row("Slower", {"-", "_"}, changes_speed(-1))),
          grouped(instant(row("Next engine", {"E"}, changes_engine(true)))),
          instant(row("Previous engine", {"Shift+E"}, changes_engine(false))),
          switches_auto()};
}

Rows board_rows() {
  return {
      row("New soup", {"Ctrl+Shift+N"}, [](Session& s) { fill_board(s, s.editor.soup.seed + 1); }),
      row("Clear", {"Ctrl+Del"}, posts(Clear{})),
      grouped(row("Rotate board clockwise", {}, posts(Apply{TurnBoard{Turn::clockwise}}))),
      row("Rotate board anticlockwise", {}, posts(Apply{TurnBoard{Turn::anticlockwise}})),
      row("Transpose board", {}, posts(Apply{TurnBoard{Turn::transpose}})),
      row("Flip board left-right", {}, posts(Apply{TurnBoard{Turn::flip_x}})),
      row("Flip board top-bottom", {}, posts(Apply{TurnBoard{Turn::flip_y}}))};
}

Action scales(int pixels, std::string key) {
  return in_family("Scale", row(fmt::format("Scale {}:1", pixels), {std::move(key)},
                                [=](Session& s) { s.navigation.set_zoom(pixels); }));
}

Rows view_rows() {
  return {row("Fit pattern", {"F"}, [](Session& s) { s.navigation.fit_pattern(*s.status); }),
          row("Fit selection", {"Shift+F"}, fit_selection, has_selection),
          row(
              "Fit board", {"Home"}, [](Session& s) { s.navigation.fit(s.status->area); },
              [](const Session& s) { return border(*s.status).has_value(); }),
          {.label = "Follow pattern",
           .keys = {"T"},
           .run = [](Session& s) { s.navigation.set_following(!s.navigation.following()); },
           .checked = [](const Session& s) { return s.navigation.following(); },
           .instant = true},
          grouped(instant(row("Zoom in", {"]"}, zooms(2)))),
          instant(row("Zoom out", {"["}, zooms(-2))),
          row("Zoom to cells", {"Z"}, zoom_to_cells),
          scales(1, "1"),
          scales(2, "2"),
          scales(4, "4"),
          scales(8, "8"),
          scales(16, "6"),
          scales(32, "3"),
          in_family("Look", repeating(instant(row("Look left", {"Left"}, glides(1, 0))))),
          in_family("Look", repeating(instant(row("Look right", {"Right"}, glides(-1, 0))))),
          in_family("Look", repeating(instant(row("Look up", {"Up"}, glides(0, 1))))),
          in_family("Look", repeating(instant(row("Look down", {"Down"}, glides(0, -1))))),
          grouped(switches("Grid lines", "L", &Settings::grid)),
          switches_hexagons(),
          switches("Activity trails", "A", &Settings::trails),
          switches("Inset", "M", &Settings::inset),
          switches("Object names", "O", &Settings::names),
          instant(row("Next palette", {"P"},
                      [](Session& s) { ++s.settings.palette %= render::palettes.size(); })),
          grouped(switches("Side panel", "F9", &Settings::sidebar)),
          {.label = "Full screen",
           .keys = {"F11"},
           .run = [](Session& s) { s.full_screen = !s.full_screen; },
           .checked = [](const Session& s) { return s.full_screen; }}};
}

}  // namespace

std::vector<Action> make_actions(std::span<const Panel> panels) {
  Rows table;
  const auto add = [&](const char* menu, Rows rows) {
    for (Action& action : rows) table.emplace_back(std::move(action)).menu = menu;
  };
  add("File", file_rows());
  add("Edit", edit_rows());
  add("Selection", selection_rows());
  add("Tools", tool_rows());
  add("Run", run_rows());
  add("Board", board_rows());
  add("View", view_rows());

  for (size_t index = 0; index < panels.size(); ++index) {
    const Panel& panel = panels[index];
    if (panel.menu.empty()) continue;  // It has a row above.
    table.push_back(
        {.menu = panel.menu,
         .label = panel.title,
         .keys = panel.key.empty() ? std::vector<std::string>{} : std::vector{panel.key},
         .run =
             [=](Session& s) {
               if (!std::exchange(s.panels[index].open, false)) open_panel(s, s.panels[index]);
             },
         .checked = [=](const Session& s) { return s.panels[index].open; },
         .instant = panel.menu == "Lab" && !panel.starts,
         .starts_group = table.back().menu != panel.menu});
  }
  return table;
}

}  // namespace warplife
