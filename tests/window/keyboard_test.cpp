// Layouts other than the US one.
#include "core/formats/formats.hpp"
#include "tests/window/user.hpp"

namespace warplife {
namespace {

// X's numbers for the keys in these US places.
const std::string us_q = "24";
const std::string us_left_bracket = "34";
const std::string us_right_bracket = "35";
const std::string us_full_stop = "60";

class WithLayout : public AtWindow {
 protected:
  void SetUp() override {
    if (!User::has_own_display()) GTEST_SKIP() << "the keyboard is not ours";
    AtWindow::SetUp();
  }
};

void set_layout(User& user, const std::string& layout) {
  user.keys({"shift"});  // xdotool's keyboard takes over at its first press.
  ASSERT_EQ(Process(user.on_display({"setxkbmap", layout})).wait().status, 0);
}

TEST_F(WithLayout, FrenchSelectsAllOfAFieldWithTheKeyMarkedA) {
  User user;
  set_layout(user, "fr");
  user.launch_empty();
  user.keys({"ctrl+g"});
  user.await("Go to generation");
  user.type("12");
  user.keys({"ctrl+" + us_q});
  user.type("7");
  user.keys({"Return"});
  EXPECT_EQ(user.saved_board().generation, 7);
}

TEST_F(WithLayout, RussianHasTheSignsInTheirUsPlaces) {
  User user;
  set_layout(user, "ru");
  user.launch_empty();
  user.set_dialog_script("echo a.rle");
  const auto live_area = [&] {
    user.keys({"ctrl+39"});  // S.
    user.await("Saved a.rle");
    return load_pattern(user.home() / "a.rle").pattern.cells.bitmap().size();
  };
  // The same length of screen holds fewer cells, the closer the view.
  const auto cells_under_stroke = [&] {
    user.keys({"ctrl+Delete"});
    user.drag({{-4, -3}, {3, -3}});
    return live_area().width;
  };
  ASSERT_EQ(cells_under_stroke(), 8);
  user.keys({us_right_bracket});
  wait_until("a closer view", [&] { return cells_under_stroke() < 8; });
  user.keys({us_left_bracket, us_left_bracket});
  // A stroke that is made during the glide may slant.
  wait_until("a wider view", [&] { return cells_under_stroke() > 8 && live_area().height == 1; });

  user.keys({"ctrl+38", "shift+" + us_full_stop});  // Ctrl+A, and >.
  EXPECT_EQ(live_area().width, 1);
}

}  // namespace
}  // namespace warplife
