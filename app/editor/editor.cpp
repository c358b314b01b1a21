#include "app/editor/editor.hpp"

#include <utility>

#include "core/life/world.hpp"

namespace warplife {
namespace {

std::optional<Command> use_tool(Editor& editor) {
  Gesture& gesture = *editor.gesture;
  gesture.effect = gesture.tool->use(gesture.drag);
  if (const std::optional<Rect> area = gesture.effect.select) {
    editor.selection = area->empty() ? std::nullopt : area;
  }
  if (!gesture.effect.edit) return std::nullopt;
  return command::Apply{*std::exchange(gesture.effect.edit, {}), gesture.number};
}

Point paste_corner(const Editor& editor, Point pointer) {
  return pointer + centred(editor.paste->size()).corner();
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
                                    .selection = editor.selection,
                                    .brush = std::max(editor.brush(), 1),
                                    .soup = {editor.soup.density, editor.soup.seed + number}},
                           .number = number};
  return use_tool(editor);
}

std::optional<Command> continue_drag(Editor& editor, Point cell, render::Pixel moved) {
  Drag& drag = editor.gesture->drag;
  drag.previous = std::exchange(drag.cell, cell);
  drag.moved = moved;
  std::optional<Command> command = use_tool(editor);
  return drag.cell == drag.previous ? std::nullopt : std::move(command);
}

std::optional<Command> end_drag(Editor& editor) {
  Gesture& gesture = *editor.gesture;
  // A tool that shows nothing in advance has done its work on the way.
  const bool pending = !gesture.effect.sketch.empty() || gesture.effect.select;
  gesture.drag.released = true;
  std::optional<Command> command = pending ? use_tool(editor) : std::nullopt;
  editor.gesture.reset();
  return command;
}

std::optional<Floating> floating(const Editor& editor, Point pointer) {
  if (editor.paste) return Floating{editor.paste, paste_corner(editor, pointer)};
  if (editor.gesture && editor.gesture->carried && editor.selection) {
    return Floating{editor.gesture->carried, editor.selection->corner()};
  }
  return std::nullopt;
}

Command land_paste(const Editor& editor, Point pointer) {
  return command::Apply{
      Paint{{{paste_corner(editor, pointer), *editor.paste}}, editor.paste_blend}};
}

std::optional<Command> turn(Editor& editor, Turn how) {
  if (editor.paste) {
    editor.paste = std::make_shared<const Bitmap>(editor.paste->turned(how));
    return std::nullopt;
  }
  if (!editor.selection) return std::nullopt;
  const Rect area = *editor.selection;
  editor.selection = turned_in_place(area, how);
  return command::Apply{TurnArea{area, how}};
}

}  // namespace warplife
