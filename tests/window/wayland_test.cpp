// The program as a Wayland client. Weston runs inside Xvfb, as its own headless backend has no
// keyboard. These tests need a GLFW with Wayland, which scripts/check-wayland brings.
#include <GLFW/glfw3.h>
#include <gmock/gmock.h>

#include <chrono>
#include <csignal>
#include <filesystem>
#include <sstream>
#include <thread>

#include "core/formats/formats.hpp"
#include "tests/support/oracle.hpp"
#include "tests/window/user.hpp"

namespace warplife {
namespace {

class OnWayland : public AtWindow {
 protected:
  void SetUp() override {
    if (!User::has_own_display()) GTEST_SKIP() << "the display is not ours";
    if (std::string(glfwGetVersionString()).find("Wayland") == std::string::npos) {
      GTEST_SKIP() << "this GLFW has no Wayland";
    }
    for (const char* name : {"weston", "wl-paste"}) {
      if (!is_installed(name)) GTEST_SKIP() << name << " is not installed";
    }
    AtWindow::SetUp();
  }
};

// A user at a 1280 × 720 screen with `scale` pixels to a unit.
class WaylandUser : public User {
 public:
  explicit WaylandUser(int scale = 1)
      : weston_(on_display({"XDG_RUNTIME_DIR=" + home().path().string(), "weston", "--no-config",
                            "--backend=x11-backend.so", "--use-pixman", "--socket=wayland",
                            "--width=" + std::to_string(1280 / scale),
                            "--height=" + std::to_string(720 / scale),
                            "--scale=" + std::to_string(scale)})) {
    wait_until("Weston", [&] { return std::filesystem::exists(home() / "wayland"); });
    xdotool({"search", "--sync", "--class", "weston", "windowfocus", "mousemove", "640", "360"});
  }

  Words as_client(const Words& words) const {
    Words all = {"env", "XDG_RUNTIME_DIR=" + home().path().string(), "WAYLAND_DISPLAY=wayland"};
    all.insert(all.end(), words.begin(), words.end());
    return all;
  }

  // libwayland logs each message. Returns once the window is up and asleep.
  void open(Words arguments) {
    arguments.emplace_back("--paused");
    start(arguments, {"XDG_RUNTIME_DIR=" + home().path().string(), "WAYLAND_DISPLAY=wayland",
                      "XDG_SESSION_TYPE=wayland", "DISPLAY=", "WAYLAND_DEBUG=client",
                      // GLFW sends a theme's pointer anew 20 times a second, even a still one.
                      "XCURSOR_PATH=" + home().path().string()});
    await(".attach(");
    await_sleep();
  }

  // Returns once a second has passed without a message.
  void await_sleep() {
    size_t logged = 0;
    wait_until("the window to sleep", [&] {
      std::this_thread::sleep_for(std::chrono::seconds(1));
      const size_t before = std::exchange(logged, program().err().size());
      return logged == before;
    });
  }

 private:
  Process weston_;
};

const Words empty_board = {"--size", "32", "--edges", "dead", "--random", "0"};

TEST_F(OnWayland, APausedWindowSleepsAndAKeyWakesIt) {
  WaylandUser user;
  user.open(empty_board);
  user.keys({"space", "space"});
  EXPECT_EQ(user.saved_board().generation, 2);
  user.await_sleep();
}

TEST_F(OnWayland, TheWindowFitsAScreenAtDoubleScale) {
  WaylandUser user(2);
  user.open(empty_board);
  const std::string log = user.program().err();
  ASSERT_THAT(log, testing::HasSubstr("set_buffer_scale(2)"));
  // Of those that are shown, the window's are the widest: create_buffer(id, offset, width, height).
  Size widest;
  for (size_t at = 0; (at = log.find(".create_buffer(new id", at + 1)) != std::string::npos;) {
    const size_t id = log.find("wl_buffer", at);
    const std::string buffer = log.substr(id, log.find(',', id) + 1 - id);
    const size_t id_reused = log.find("new id " + buffer, id);
    if (log.find(".attach(" + buffer, id) >= id_reused) continue;
    std::istringstream arguments(log.substr(log.find(',', at) + 1, 40));
    int64_t offset = 0;
    char comma = 0;
    Size size;
    arguments >> offset >> comma >> size.width >> comma >> size.height;
    if (size.width > widest.width) widest = size;
  }
  EXPECT_THAT(widest.width, testing::AllOf(testing::Gt(640), testing::Le(1280)));
  EXPECT_THAT(widest.height, testing::AllOf(testing::Gt(360), testing::Le(720)));
}

TEST_F(OnWayland, AHugeNameIsShortenedForTheTitle) {
  WaylandUser user;
  user.open({user.home().write("a.rle", "#N " + std::string(9000, 'n') + "\nx = 1, y = 1\no!\n")});
  EXPECT_THAT(user.program().err(), testing::HasSubstr("nnn… ["));
  EXPECT_EQ(user.saved_board().cells.bitmap(), picture("o"));
}

TEST_F(OnWayland, AReaderThatClosesEarlyDoesNotEndTheProgram) {
  WaylandUser user;
  user.open({"--size", "1000", "--edges", "dead", "--random", "0.5"});
  user.keys({"ctrl+a", "ctrl+c"});
  user.await("set_selection");
  user.await_sleep();
  EXPECT_EQ(Process(user.as_client({"sh", "-c", "wl-paste | head -c 4"})).wait().out, "x = ");
  user.await_sleep();
  EXPECT_EQ(user.saved_board().cells.bitmap().size(), (Size{1000, 1000}));
}

TEST_F(OnWayland, PastesItsOwnCopyThatIsLargerThanAPipe) {
  WaylandUser user;
  user.open({"--size", "1500", "--edges", "dead", "--random", "0.5"});
  const Pattern soup = user.saved_board();
  user.keys({"ctrl+a", "ctrl+c"});
  user.await("set_selection");
  user.keys({"ctrl+Delete", "ctrl+shift+o"});
  user.await(".send(");
  user.await_sleep();
  EXPECT_TRUE(user.saved_board().cells.bitmap() == soup.cells.bitmap());
}

TEST_F(OnWayland, PastesFromAnotherProgramAndGoesOnWhileThatIsSuspended) {
  WaylandUser user;
  const std::string text = "x = 3, y = 1, rule = B36/S23\n3o!\n";
  user.open(empty_board);
  const Process owner(user.as_client({"wl-copy", "--foreground", text}));
  wait_until("wl-copy",
             [&] { return Process(user.as_client({"wl-paste", "-n"})).wait().out == text; });
  user.await_sleep();
  user.keys({"ctrl+v"});
  user.await("This pattern is for B36/S23");
  user.await_sleep();

  kill(owner.id(), SIGSTOP);
  user.keys({"ctrl+v"});
  user.await("does not answer");
  user.keys({"space"});
  EXPECT_EQ(user.saved_board().generation, 1);
}

}  // namespace
}  // namespace warplife
