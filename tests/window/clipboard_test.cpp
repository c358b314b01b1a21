// X11's clipboard, with very large copies and with an owner that does not answer.
#include <gmock/gmock.h>

#include <csignal>

#include "tests/support/oracle.hpp"
#include "tests/window/user.hpp"

namespace warplife {
namespace {

class WithClipboard : public AtWindow {
 protected:
  void SetUp() override {
    if (!User::has_own_display()) GTEST_SKIP() << "the clipboard is not ours";
    AtWindow::SetUp();
  }
};

std::string clipboard_of(const User& user) {
  return Process(user.on_display({"xclip", "-selection", "clipboard", "-o"})).wait().out;
}

// Another program that has copied this text.
struct Owner : Process {
  Owner(const User& user, const std::string& text)
      : Process(user.on_display({"xclip", "-selection", "clipboard", "-quiet"}), text) {
    wait_until("xclip", [&] { return clipboard_of(user) == text; });
  }
};

TEST_F(WithClipboard, ACopyTooLargeForX11PastesOnlyInItsWindow) {
  User user;
  user.launch({"--size", "5400", "--edges", "dead", "--random", "0.5", "--paused"});
  const Pattern soup = user.saved_board();
  user.keys({"ctrl+a", "ctrl+c"});
  user.await("pastes only in this window");
  const std::string stand_in = clipboard_of(user);
  EXPECT_THAT(stand_in, testing::HasSubstr("only the warplife window"));

  user.keys({"ctrl+Delete", "ctrl+shift+o"});
  wait_until("the soup", [&] { return user.saved_board().cells.bitmap() == soup.cells.bitmap(); });
  user.keys({"ctrl+Delete", "ctrl+v"});
  wait_until("the paste", [&] {
    user.click_pixel({400, 300});
    return user.saved_board().cells.bitmap().size().width > 1000;
  });

  user.launch_empty();
  const Owner manager(user, stand_in);
  user.keys({"ctrl+v"});
  user.await("too large to leave its window");
}

TEST_F(WithClipboard, ASuspendedOwnerDoesNotStopTheWindow) {
  User user;
  user.launch_empty();
  const Owner owner(user, "x = 3, y = 1, rule = B36/S23\n3o!\n");
  kill(owner.id(), SIGSTOP);
  user.keys({"ctrl+v"});
  user.await("The paste waits");
  user.click({0, 0});
  EXPECT_EQ(user.saved_board().cells.bitmap(), picture("o"));
  user.await("does not answer");

  user.keys({"ctrl+v"});
  user.await("The paste waits");
  user.keys({"Escape"});
  user.await("The paste was cancelled");

  user.keys({"ctrl+g"});
  user.await("Go to generation");
  user.keys({"ctrl+v"});
  user.type("3");
  user.keys({"Return"});
  EXPECT_EQ(user.saved_board().generation, 3);
}

TEST_F(WithClipboard, AFieldTakesAPasteWhileCtrlIsStillDown) {
  User user;
  user.launch_empty();
  const Owner owner(user, "42\n");
  user.keys({"ctrl+g"});
  user.await("Go to generation");
  user.xdotool({"keydown", "ctrl", "key", "v", "key", "Return"});
  user.xdotool({"sleep", "0.5", "keyup", "ctrl"});
  EXPECT_EQ(user.saved_board().generation, 42);
}

}  // namespace
}  // namespace warplife
