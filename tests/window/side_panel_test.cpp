// The side panel and the menus, with the pointer.
#include "app/panels/side_plan.hpp"
#include "tests/window/user.hpp"

namespace warplife {
namespace {

namespace height = panels::side_height;

// With no GPU there are three engines, of which hashlife skips work.
class Sidebar : public AtWindow {
 protected:
  void SetUp() override {
    if (!User::has_own_display()) GTEST_SKIP() << "it reads the screen";
    AtWindow::SetUp();
    if (IsSkipped()) return;
    user.emplace().launch({"--size", "64", "--paused"}, {"CUDA_VISIBLE_DEVICES=-1"});
    plan = panels::plan_side(user->layout().sidebar.height, 3, 2);
  }

  // So far below the top of auto's row.
  Point below_auto(float length) const {
    const float top =
        height::margin + height::rule + height::figures + plan.graph + height::heading;
    return user->layout().sidebar.corner() + Point{60, std::lround(top + length)};
  }

  Point row(int index, float more = 0) const {
    return below_auto(height::auto_row + height::note + plan.row * index + 10 + more);
  }

  void click(Point pixel) {
    user->click_pixel(pixel);
    user->xdotool({"mousemove", "600", "10"});
  }

  // Whether it has a long run of the panels' ground, which the board never has.
  bool covered(Rect area) const { return user->shows(area, Rgb(0x12161F), 40); }

  // Selects all, and has Esc close what the click opens. Only with the selection left does Del
  // then clear the board.
  void expect_esc_to_close_only(Point opener, Rect area) {
    user->keys({"ctrl+shift+n", "ctrl+a"});
    ASSERT_GT(user->saved_board().cells.population(), 0);
    wait_until("the path field to go", [&] { return !covered(area); });
    user->click_pixel(opener);
    wait_until("it to open", [&] { return covered(area); });
    user->keys({"Escape"});
    wait_until("it to close", [&] { return !covered(area); });
    user->keys({"Delete"});
    EXPECT_EQ(user->saved_board().cells.population(), 0);
  }

  std::optional<User> user;
  panels::SidePlan plan;
};

TEST_F(Sidebar, AClickPinsAnEngineAndOneReturnsToAuto) {
  const Point auto_row = below_auto(height::auto_row / 2);
  const auto is_on = [&](const char* engine) {
    return user->title().find(engine) != std::string::npos;
  };
  // Of a pixel in the middle of the row's dot, which is filled with white only when it is chosen.
  const auto automatic = [&] {
    const Point dot{user->layout().sidebar.x + 23, auto_row.y};
    return user->pixels(rect_at(dot, {1, 1})).at(0).blue > 200;
  };

  wait_until("auto", [&] { return automatic() && is_on("cpu-simd"); });
  click(row(1));
  wait_until("its engine to be pinned", [&] { return !automatic(); });
  click(row(0));
  wait_until("another engine", [&] { return is_on("cpu-array"); });
  click(auto_row);
  wait_until("auto again", automatic);
  EXPECT_TRUE(is_on("cpu-array"));
}

TEST_F(Sidebar, TheUnavailableEnginesAreOneLineThatOpensAndEscCloses) {
  const Point line = row(3, height::skipping_heading + height::note);
  expect_esc_to_close_only(line, {user->layout().board.right() - 200, line.y - 20, 100, 40});
  click(line);
  user->await("Unavailable: shift, row-per-thread");
}

TEST_F(Sidebar, EscClosesAMenuAndDoesNothingElse) {
  expect_esc_to_close_only({30, 16}, {100, 200, 100, 40});
}

TEST_F(Sidebar, InAShortWindowATabOpensInADrawerThatEscCloses) {
  const int64_t width = user->layout().sidebar.right();
  user->on_window("windowsize", {std::to_string(width), "440"});
  wait_until("the transport to move up", [&] { return covered({300, 394, 100, 4}); });
  expect_esc_to_close_only({width - 330, 400}, {user->layout().board.right() - 300, 220, 100, 60});
}

}  // namespace
}  // namespace warplife
