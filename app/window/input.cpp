#include "app/window/input.hpp"

#include <cctype>
#include <utility>

#include "app/session/actions.hpp"
#include "app/session/clipboard.hpp"
#include "app/session/documents.hpp"
#include "app/session/drawing_state.hpp"
#include "app/session/prompts.hpp"
#include "app/session/saving.hpp"
#include "app/session/zooming.hpp"
#include "app/window/keys.hpp"
#include "core/base/digits.hpp"
#include "core/base/error.hpp"

namespace warplife {
namespace {

void require_drawable(const Tool& tool, const render::Camera& camera) {
  if (tool.brush == 0 || camera.level() <= farthest_drawing_level) return;
  throw Error(fmt::format(
      "Zoom in to 1:{} or closer to draw; Z goes to the cells. From here a stroke would cross "
      "millions of them. To erase an area, select it and press Del.",
      with_commas(power_of_two(farthest_drawing_level))));
}

void on_key(Session& session, const event::Key& key, Claims claims) {
  if (key.chord.empty()) return;
  if (!session.prompts.empty()) {
    // A field takes Enter itself, once it has read the characters that came with it.
    const bool for_field = claims.keys && key.chord != "Esc";
    if (!key.repeated && !for_field) press_key_in_prompt(session, key.chord);
  } else if (!claims.keys) {
    press_key(session, key.chord, key.repeated);
  }
}

void on_character(Session& session, unsigned typed, char us_sign, Claims claims) {
  // Other alphabets need the signs' keys for letters, so there a sign goes by its US place.
  constexpr unsigned first_after_latin = 0x370;
  const unsigned code_point =
      typed >= first_after_latin ? static_cast<unsigned char>(us_sign) : typed;
  const int ascii = code_point < 0x80 ? static_cast<int>(code_point) : 0;
  const bool sign = std::ispunct(ascii) != 0 || std::isdigit(ascii) != 0;
  if (!sign || claims.keys || !session.prompts.empty()) return;
  press_key(session, std::string(1, static_cast<char>(code_point)), /*repeated=*/false);
}

void on_move(Session& session, render::Pixel pixel) {
  // A pointer's coordinates name a pixel, whose middle is half of one further on.
  const render::Pixel moved = pixel + 0.5 - std::exchange(session.pointer_pixel, pixel + 0.5);
  if (!session.editor.gesture) return;
  require_drawable(*session.editor.gesture->tool, session.navigation.camera());
  const Place cell = session.navigation.camera().cell_at(session.pointer_pixel);
  post_any(session, continue_drag(session.editor, cell, moved));
  session.navigation.pan(session.editor.gesture->effect.pan);
}

}  // namespace

void Input::on_press(Session& session, const event::Click& click) {
  Editor& editor = session.editor;
  if (editor.gesture) return;
  const Place cell = session.navigation.camera().cell_at(session.pointer_pixel);
  const bool pans = click.button == Button::middle;
  if (editor.paste && !pans) {
    if (click.button == Button::left) paste_at(session, cell);
    if (click.button == Button::right || !click.shift) editor.paste.reset();
    return;
  }
  const Tool& tool = pans ? find_tool("Pan") : *editor.tool;
  require_drawable(tool, session.navigation.camera());
  // Following the cells that are being drawn would pull the board from under the pointer.
  if (session.navigation.following())
    session.navigation.look_at(session.navigation.camera().centre);
  held_ = click.button;
  post_any(session,
           begin_drag(editor, {.tool = &tool,
                               .cell = cell,
                               .secondary = click.button == Button::right,
                               .on_live_cell = shown_in_state(*session.status, cell, editor.state),
                               .shift = click.shift}));
  if (editor.gesture->effect.carries_selection) request_carried_cells(session);
  if (editor.gesture->effect.picks_state) pick_state_at(session, cell);
}

void Input::on_release(Session& session, Button button) {
  if (session.editor.gesture && button == held_) post_any(session, end_drag(session.editor));
}

void Input::route(Session& session, std::span<const Event> events, Claims claims) {
  const auto over_board = [&] {
    return inside_ && !claims.pointer && session.prompts.empty() &&
           session.layout.board.contains(render::round_down(session.pointer_pixel - 0.5));
  };
  const auto route_one = [&](const Event& event) {
    if (const auto* move = std::get_if<event::Move>(&event)) {
      on_move(session, move->pixel);
    } else if (const auto* crossing = std::get_if<event::Crossing>(&event)) {
      inside_ = crossing->entered;
    } else if (const auto* click = std::get_if<event::Click>(&event)) {
      if (!click->pressed) on_release(session, click->button);
      if (click->pressed && over_board()) on_press(session, *click);
    } else if (const auto* scroll = std::get_if<event::Scroll>(&event)) {
      if (!over_board()) return;
      if (scroll->steps.y != 0) zoom_at(session, scroll->steps.y, session.pointer_pixel);
      if (scroll->steps.x != 0) session.navigation.glide({40 * scroll->steps.x, 0});
    } else if (const auto* key = std::get_if<event::Key>(&event)) {
      us_sign_ = us_sign(key->key, key->modifiers);
      on_key(session, *key, claims);
    } else if (const auto* character = std::get_if<event::Character>(&event)) {
      on_character(session, character->code_point, us_sign_, claims);
    } else if (const auto* drop = std::get_if<event::Drop>(&event)) {
      open_path(session, drop->path);
    } else if (std::holds_alternative<event::Close>(event)) {
      request_quit(session);
    }
  };
  for (const Event& event : events) attempt(session, [&] { route_one(event); });

  session.pointer.reset();
  if (over_board() || session.editor.gesture) {
    session.pointer = session.navigation.camera().cell_at(session.pointer_pixel);
    session.last_pointer = session.pointer;
  }
}

}  // namespace warplife
