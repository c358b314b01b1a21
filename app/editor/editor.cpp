#include "app/editor/editor.hpp"

#include <utility>

#include "core/life/world.hpp"

namespace warplife {
namespace {

void carry_selection(Editor& editor, const Box& from, const Box& to) {
  const bool goes_on = editor.carry && editor.carry->to == from;
  editor.carry = Carry{goes_on ? editor.carry->from : from, to};
  editor.selection = to;
}

std::optional<Command> use_tool(Editor& editor, Gesture& gesture) {
  gesture.effect = gesture.tool->use(gesture.drag);
  if (const std::optional<Box>& area = gesture.effect.select) {
    editor.selection = area->empty() ? std::nullopt : area;
  }
  if (!gesture.effect.edit) return std::nullopt;
  if (const auto* move = std::get_if<MoveArea>(&*gesture.effect.edit)) {
    carry_selection(editor, move->area, move->area.moved(move->by));
  }
  return command::Apply{*std::exchange(gesture.effect.edit, {}), gesture.number};
}

Place paste_shift(const Editor& editor, const Place& pointer) {
  const Box& frame = editor.paste->frame();
  return pointer + editor.paste_offset + centred(frame).corner() - frame.corner();
}

}  // namespace

std::optional<Command> begin_drag(Editor& editor, const Press& press) {
  const uint64_t number = ++editor.gestures_begun;
  editor.gesture = Gesture{.tool = press.tool,
                           .drag = {.start = press.cell,
                                    .previous = press.cell,
                                    .cell = press.cell,
                                    .secondary = press.secondary,
                                    .on_live_cell = press.on_live_cell,
                                    .shift = press.shift,
                                    .selection = editor.selection,
                                    .brush = std::max(editor.brush(), 1),
                                    .soup = {editor.soup.density, editor.soup.seed + number},
                                    .state = editor.state},
                           .number = number};
  return use_tool(editor, *editor.gesture);
}

std::optional<Command> continue_drag(Editor& editor, const Place& cell, render::Pixel moved) {
  Drag& drag = editor.gesture->drag;
  drag.previous = std::exchange(drag.cell, cell);
  drag.moved = moved;
  std::optional<Command> command = use_tool(editor, *editor.gesture);
  return drag.cell == drag.previous ? std::nullopt : std::move(command);
}

std::optional<Command> end_drag(Editor& editor) {
  Gesture gesture = *std::exchange(editor.gesture, {});  // It ends even if the tool refuses.
  // A tool that shows nothing in advance has done its work on the way.
  const bool pending = !gesture.effect.sketch.empty() || gesture.effect.select;
  gesture.drag.released = true;
  return pending ? use_tool(editor, gesture) : std::nullopt;
}

void abandon_drag(Editor& editor) {
  if (editor.gesture) editor.selection = editor.gesture->drag.selection;
  editor.gesture.reset();
}

std::optional<Floating> floating(const Editor& editor, const Place& pointer) {
  if (editor.paste) return Floating{editor.paste, paste_shift(editor, pointer)};
  if (!editor.gesture || !editor.gesture->carried || !editor.selection) return std::nullopt;
  const std::shared_ptr<const Cells>& carried = editor.gesture->carried;
  return Floating{carried, editor.selection->corner() - carried->frame().corner()};
}

Command land_paste(const Editor& editor, const Place& pointer) {
  return command::Apply{
      Paint{{editor.paste->moved(paste_shift(editor, pointer))}, editor.paste_blend}};
}

std::optional<Command> turn(Editor& editor, Turn how) {
  if (editor.paste) {
    editor.paste = std::make_shared<const Cells>(editor.paste->turned(how));
    return std::nullopt;
  }
  if (!editor.selection) return std::nullopt;
  const Box area = *editor.selection;
  carry_selection(editor, area, turned_in_place(area, how));
  return command::Apply{TurnArea{area, how}};
}

std::optional<Command> nudge(Editor& editor, const Place& by) {
  if (editor.paste) {
    editor.paste_offset = editor.paste_offset + by;
    return std::nullopt;
  }
  if (!editor.selection) return std::nullopt;
  const Box area = *editor.selection;
  carry_selection(editor, area, area.moved(by));
  return command::Apply{MoveArea{.area = area, .by = by, .nudge = true}};
}

void take_advanced_paste(Editor& editor, const Cells& next) {
  if (!editor.paste || editor.paste != std::exchange(editor.advancing, {})) return;
  // A larger frame has another middle, which must not move the cells.
  const Place before = paste_shift(editor, {});
  editor.paste = std::make_shared<const Cells>(next);
  editor.paste_offset = editor.paste_offset + before - paste_shift(editor, {});
}

std::optional<Command> tell_selection(Editor& editor) {
  const bool dragged = editor.gesture && editor.gesture->effect.select;
  if (dragged || editor.selection == editor.selection_told) return std::nullopt;
  editor.selection_told = editor.selection;
  return command::Select{editor.selection};
}

void follow_edits(Editor& editor, const EditTraces& traces) {
  if (editor.next_seed && editor.next_seed == traces.seed) {
    editor.soup.seed = *std::exchange(editor.next_seed, {});
  }
  if (editor.gesture) return;
  const std::optional<Carry> carry = std::exchange(editor.carry, {});
  const bool carried = std::exchange(editor.carries_seen, traces.carries) != traces.carries;
  if (carry && editor.selection != carry->to) return;  // The user has selected something else.
  if (carried) {
    editor.selection = traces.carried_to;
  } else if (carry) {
    editor.selection = carry->from;
  }
}

}  // namespace warplife
