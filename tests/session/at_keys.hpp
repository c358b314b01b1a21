// A session on a real simulation, with no window. It starts with two gliders that are far apart.
#pragma once

#include <gtest/gtest.h>
#include <imgui.h>

#include "app/session/actions.hpp"
#include "app/session/notices.hpp"
#include "app/session/prompts.hpp"
#include "app/session/selection.hpp"
#include "cpu/engines.hpp"
#include "tests/support/driver.hpp"

namespace warplife {

class AtKeys : public testing::Test {
 protected:
  explicit AtKeys(bool notices_the_end = false)
      : sim{{.engines = cpu::engines(), .live_timings = false, .notices_the_end = notices_the_end},
            Pattern{.cells = pair}} {
    ImGui::CreateContext();  // It stands in for the desktop's clipboard.
    session.actions = make_actions({});
    session.layout.board = {0, 0, 900, 600};
    frame();
  }
  ~AtKeys() override { ImGui::DestroyContext(); }

  void frame() {
    for (Command& command : std::exchange(session.commands, {})) {
      sim.post(std::move(command));
    }
    session.status = std::make_shared<const Status>(sim.settle());
    for (const AreaRead& read : std::exchange(sim.areas, {})) receive(session, read);
    keep_selection_in_step(session, session.commands.empty());
    session.navigation.update(*session.status, session.layout.board, 1, 1 / 60.0);
  }

  void settle() {
    for (frame(); session.navigation.moving() || !session.commands.empty();) frame();
  }

  void press(const std::string& key) {
    press_key(session, key, /*repeated=*/false);
    settle();
  }

  void open(const Cells& cells) {
    session.post(command::OpenPattern{{.cells = cells}});
    settle();
    press("F");
  }

  std::string go_to(const std::string& typed) {
    if (session.prompts.empty()) press("Ctrl+G");
    session.prompts.at(0).field = typed;
    press_key_in_prompt(session, "Enter");
    settle();
    return session.prompts.empty() ? "" : session.prompts.front().refusal;
  }

  void paste_text(const std::string& text, const Place& pointer) {
    press("Ctrl+V");
    std::exchange(session.clipboard_request, {})(session, text);
    paste_at(session, pointer);
    settle();
  }

  void drag_selection(const Place& by) {
    const Place corner = session.editor.selection->corner();
    begin_drag(session.editor, {.tool = &find_tool("Select"), .cell = corner});
    continue_drag(session.editor, corner + by, {});
    post_any(session, end_drag(session.editor));
    settle();
  }

  const Cells glider{picture(".o./..o/ooo")};
  const Place far{power_of_two(200) + 5, -power_of_two(190) - 3};
  const Cells pair = glider.blended(glider.moved(far), Blend::add);
  Driver sim;
  Session session;
};

}  // namespace warplife
