// The panels as ImGui lays them out, with no window; and the words of questions and refusals.
#include "app/panels/panels.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <imgui_internal.h>

#include "app/session/documents.hpp"
#include "app/session/file_requests.hpp"
#include "app/ui/theme.hpp"
#include "core/base/error.hpp"
#include "core/simulation/engine_list.hpp"
#include "tests/session/at_keys.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

struct Screen {
  Size pixels;
  float scale = 1;
};

class Panels : public AtKeys {
 protected:
  Panels() {
    session.panels = make_panels();
    session.actions = make_actions(session.panels);
    session.settings.welcomed = true;
    ImGui::GetIO().IniFilename = nullptr;
  }

  void use(Screen screen) {
    ui::apply_theme(screen.scale);
    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Build();
    io.DisplaySize = ImVec2(screen.pixels.width, screen.pixels.height);
    session.layout = lay_out(screen.pixels, screen.scale, /*with_sidebar=*/true);
  }

  // The second skips work. Of those that cannot run, the first has a reason of its own.
  void list_engines(int usable, int unavailable) {
    Status status = sim.status();
    status.engines.clear();
    status.current_engine = 0;
    const EngineTable table = cpu::engines();
    for (int row = 0; row < usable + unavailable; ++row) {
      EngineInfo info = find_engine(table, row == 1 ? "hashlife" : "cpu-array");
      info.name = fmt::format("e{}", row);
      status.engines.push_back({std::make_shared<const EngineInfo>(info)});
      if (row >= usable) status.engines.back().obstacle = row == usable ? "rare" : "common";
    }
    session.status = std::make_shared<const Status>(status);
  }

  void draw() {
    for (int frame = 0; frame < 4; ++frame) {
      ImGui::NewFrame();
      draw_panels(session, 0);
      ImGui::Render();
    }
  }

  static const ImGuiWindow& window(std::string_view part_of_name) {
    for (const ImGuiWindow* one : ImGui::GetCurrentContext()->Windows) {
      if (one->Active && std::string_view(one->Name).find(part_of_name) != std::string::npos) {
        return *one;
      }
    }
    throw Error(fmt::format("no window is called {}", part_of_name));
  }

  // Each is on the screen and wide enough for what it holds, and none covers the side panel.
  void expect_all_in_view() {
    draw();
    const ImRect screen({0, 0}, ImGui::GetIO().DisplaySize);
    const ImGuiWindow& sidebar = *window("sidebar").RootWindow;
    for (const ImGuiWindow* one : ImGui::GetCurrentContext()->Windows) {
      // ImGui's own are the menu bar and the inside of a text field.
      const bool imguis_own = std::string_view(one->Name).starts_with("##Main") ||
                              std::string_view(one->Name).find("/##") != std::string::npos;
      if (!one->Active || one->Hidden || one->IsFallbackWindow || imguis_own) continue;
      SCOPED_TRACE(one->Name);
      EXPECT_TRUE(screen.Contains(one->RootWindow->Rect()));
      EXPECT_LE(one->ScrollbarX ? 0 : one->ScrollMax.x, 1);
      EXPECT_LE(one->ScrollbarY ? 0 : one->ScrollMax.y, 1);
      EXPECT_EQ(one->RootWindow->Rect().Overlaps(sidebar.Rect()), one->RootWindow == &sidebar);
    }
  }

  void receive_toasts() {
    settle();
    for (const Toast& said : std::exchange(sim.toasts, {})) receive(session, said);
  }

  ScratchFolder folder;
};

TEST_F(Panels, UnavailableEnginesAreGroupedWithTheCommonestReasonFirst) {
  list_engines(4, 3);
  const Listing listing = listing_of(session.status->engines);
  EXPECT_EQ(listing.rows.size(), 4);
  ASSERT_EQ(listing.unavailable.size(), 2);
  EXPECT_EQ(listing.unavailable[0].reason, "common");
  EXPECT_THAT(listing.unavailable[0].engines, ElementsAre("e5", "e6"));
  EXPECT_THAT(listing.unavailable[1].engines, ElementsAre("e4"));
}

TEST_F(Panels, FourteenEnginesAndEveryTabAndPanelFitASmallWindow) {
  for (const Screen screen :
       {Screen{{960, 600}}, {{1920, 1080}, 2}, {{1280, 720}}, {{1920, 1080}, 1.25F}}) {
    SCOPED_TRACE(fmt::format("{} pixels high at {}", screen.pixels.height, screen.scale));
    use(screen);
    for (const int usable : {3, 11, 14}) {
      SCOPED_TRACE(usable);
      list_engines(usable, 18 - usable);
      for (const char* tab : {"Board", "Soup", "Rule", "View", "About"}) {
        session.side = {.tab = tab, .drawer_open = true};
        expect_all_in_view();
        EXPECT_FALSE(window("sidebar/engines").ScrollbarY);
        EXPECT_FALSE(window(std::string("/") + tab).ScrollbarY) << tab;
      }
    }
    for (Panel& panel : session.panels) {
      panel.open = true;
      expect_all_in_view();
      EXPECT_FALSE(window(panel.title).Hidden);
      panel.open = false;
    }
  }
}

TEST_F(Panels, AnyMoreEnginesScrollAndTheTabsStayStillWhenSomeFold) {
  use({{1280, 900}});
  list_engines(40, 0);
  expect_all_in_view();
  EXPECT_TRUE(window("sidebar/engines").ScrollbarY);
  const float top = window("/Board").Pos.y;
  list_engines(3, 37);
  expect_all_in_view();
  EXPECT_FALSE(window("sidebar/engines").ScrollbarY);
  EXPECT_EQ(window("/Board").Pos.y, top);
}

TEST_F(Panels, EscClosesTheDrawerAndNothingElse) {
  press("Ctrl+A");
  session.side.drawer_open = true;
  press("Esc");
  EXPECT_FALSE(session.side.drawer_open);
  EXPECT_TRUE(session.editor.selection);
}

TEST_F(Panels, ARefusalLeadsWithItsCauseAndGoesWithTheNextBoard) {
  open_path(session, folder / "absent.rle");
  receive_toasts();
  ASSERT_EQ(session.toasts.size(), 1);
  EXPECT_EQ(session.toasts[0].toast.text, "No such file or directory (cannot open absent.rle)");

  open_path(session, folder.write("a: b.rle", "x = 1, y = 1\n?!"));
  receive_toasts();
  ASSERT_EQ(session.toasts.size(), 1);
  EXPECT_THAT(session.toasts[0].toast.text,
              testing::AllOf(StartsWith("Line 2"), testing::EndsWith("(cannot open a: b.rle)")));

  toast(session, Severity::warning, "Something was dropped.");
  press("Space");
  EXPECT_EQ(session.toasts.size(), 2);
  press("Ctrl+N");
  ASSERT_EQ(session.toasts.size(), 1);
  EXPECT_EQ(session.toasts[0].toast.severity, Severity::warning);
}

TEST_F(Panels, AQuestionNamesItsAction) {
  deliver_path(session, {.suggestion = "a.rle"}, folder.write("old.rle", ""), /*confirmed=*/false);
  EXPECT_EQ(session.prompts.at(0).title, "Replace old.rle?");
  EXPECT_EQ(session.prompts.at(0).choices.at(0).label, "Replace old.rle");

  Driver forgetful({.engines = cpu::engines(), .history_budget = 1, .live_timings = false},
                   Pattern{.cells = glider});
  forgetful(command::Apply{InvertArea{{0, 0, 2, 2}}});
  forgetful(command::OpenFile{folder.write("glider.rle", "bo$2bo$3o!")});
  forgetful(command::Clear{});
  std::vector<std::string> asked;
  for (const Question& question : forgetful.questions) {
    asked.push_back(question.yes);
    EXPECT_EQ(question.title, question.yes + "?");
  }
  EXPECT_THAT(asked, ElementsAre("Invert the cells", "Open glider.rle", "Clear the board"));
}

}  // namespace
}  // namespace warplife
