// Starting, ending, files and pictures.
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "gpu/gpu.hpp"
#include "tests/support/oracle.hpp"
#include "tests/window/user.hpp"

namespace warplife {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::StartsWith;

void wait_for_unsaved_edits(User& user) {
  wait_until("an edit", [&] { return user.title().starts_with('*'); });
}

TEST_F(AtWindow, WithNoDisplayPointsToRun) {
  const User user;
  const Finished finished = Process(user.command({}, {"DISPLAY="})).wait();
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, testing::AllOf(HasSubstr("no display"), HasSubstr("warplife run")));
}

TEST_F(AtWindow, OffersWorkBackAfterAKill) {
  User user;
  user.launch_empty();
  user.click({2, -3});
  wait_until("the autosave", [&] {
    std::error_code missing;
    for (const fs::directory_entry& folder :
         fs::directory_iterator(user.home() / "state/warplife", missing)) {
      if (fs::exists(folder.path() / "board.rle.gz")) return true;
    }
    return false;
  });
  kill(user.program().id(), SIGKILL);
  user.program().wait();

  user.launch({"--paused", "--size", "64"});
  user.await("Asking:");
  user.keys({"Return"});
  wait_for_unsaved_edits(user);
  const Pattern recovered = user.saved_board();
  EXPECT_EQ(recovered.cells.bitmap(), picture("o"));
  EXPECT_EQ(recovered.cells.frame().corner(), (Place{2, -3}));
  EXPECT_EQ(recovered.grid, (Grid{User::board.size(), Edges::dead}));
}

TEST_F(AtWindow, AsksBeforeQuittingWithEditsAndSavesThroughTheDesktopsDialog) {
  User user;
  user.launch_empty();
  user.click({0, 0});
  wait_for_unsaved_edits(user);
  user.keys({"ctrl+q"});
  user.await("Save your edits before you quit?");
  user.keys({"Escape", "ctrl+q"});
  user.await("Save your edits before you quit?");

  user.set_dialog_script("echo 'my $(pattern); 100%s'");
  user.keys({"Return"});
  EXPECT_EQ(user.program().wait().status, 0);
  EXPECT_THAT(contents_of(user.home() / "my $(pattern); 100%s.rle"), HasSubstr("o!"));
}

TEST_F(AtWindow, StaysOpenIfTheSaveBeforeQuittingLosesSomething) {
  User user;
  user.launch_empty();
  user.click({0, 0});
  wait_for_unsaved_edits(user);
  for (const std::string name : {"a.PNG", "a.cells"}) {
    user.keys({"ctrl+q"});
    user.await("Save your edits before you quit?");
    user.choose_file("Return", name);
    user.await("cannot hold the bounded grid");
    user.await("Saved " + name);
  }
  user.choose_file("ctrl+shift+s", "a.rle");
  user.await("Saved a.rle");
}

TEST_F(AtWindow, KeepsItsBoardWhenAFileIsBadAndOpensAGoodOne) {
  User user;
  user.home().write("bad.rle", "x = 1, y = 1, rule = B9/S8\no!\n");
  user.home().write("good.rle", "#N Three\nx = 3, y = 1\n3o!\n");
  user.launch_empty();
  user.click({0, 0});
  user.choose_file("ctrl+o", "bad.rle");
  user.await("(cannot open bad.rle)");
  EXPECT_EQ(user.saved_board().cells.bitmap(), picture("o"));

  user.choose_file("ctrl+o", "good.rle");
  wait_until("the file", [&] { return user.title().starts_with("Three"); });
  EXPECT_THAT(contents_of(user.home() / "good.rle"), StartsWith("#N Three"));
  wait_until("the recent files", [&] {
    return contents_of(user.home() / "config/warplife/settings.json").find("good.rle") !=
           std::string::npos;
  });
}

TEST_F(AtWindow, OpensWithDamagedSettingsAndSaysSo) {
  User user;
  user.home().write("config/warplife/settings.json", R"({"format": 1, "welc)");
  user.launch_empty();
  user.await("settings file is damaged");
  EXPECT_TRUE(std::filesystem::exists(user.home() / "config/warplife/settings.json.damaged"));
}

TEST_F(AtWindow, SurvivesBeingHiddenAndResizedToNothing) {
  User user;
  user.launch_empty();
  user.click({0, -9});
  const Bitmap before = user.cells();

  const Rect sidebar = user.layout().sidebar;
  for (const Words& size : {Words{"1", "1"}, Words{"380", "60"}, Words{"3", "700"}}) {
    user.on_window("windowsize", size);
    user.on_window("windowfocus");
    ASSERT_EQ(user.cells(), before);
  }
  user.on_window("windowunmap");
  user.on_window("windowsize", {std::to_string(sidebar.right()), std::to_string(sidebar.bottom())});
  user.on_window("windowmap");
  user.on_window("windowfocus");
  ASSERT_EQ(user.cells(), before);
  user.click({1, -9});
  EXPECT_EQ(user.saved_board().cells.bitmap(), picture("oo"));
}

TEST_F(AtWindow, SurvivesBeingMinimisedAndComesBackToAskBeforeClosing) {
  if (!User::has_own_display()) GTEST_SKIP() << "the display is not ours";
  User user;
  // A click would miss the window during the animation, or while its frame is being put round it.
  const std::string plain = user.home().write(
      "rc.xml",
      "<openbox_config><theme><animateIconify>no</animateIconify></theme>"
      "<applications><application class=\"*\"><decor>no</decor></application></applications>"
      "</openbox_config>");
  const Process manager(
      user.on_display({"HOME=" + user.home().path().string(), "openbox", "--config-file", plain}));
  wait_until("openbox",
             [&] { return Process(user.on_display({"wmctrl", "-m"})).wait().status == 0; });
  const auto shown = [&] {
    return !user.xdotool({"search", "--onlyvisible", "--class", "warplife"}).empty();
  };
  const auto minimise = [&] {
    user.on_window("windowminimize");
    wait_until("the window to go", [&] { return !shown(); });
  };

  user.launch_empty();
  user.click({0, 0});
  ASSERT_EQ(user.saved_board().cells.bitmap(), picture("o"));
  minimise();
  user.xdotool({"search", "--class", "warplife", "windowactivate", "--sync"});
  wait_until("the window to come back", shown);
  user.click({1, 0});
  wait_for_unsaved_edits(user);

  minimise();
  Process(user.on_display({"wmctrl", "-x", "-c", "warplife"})).wait();
  user.await("Save your edits before you quit?");
  wait_until("the window to come back", shown);
  user.xdotool({"search", "--class", "warplife", "windowactivate", "--sync"});
  user.keys({"Escape"});
  EXPECT_EQ(user.saved_board().cells.bitmap(), picture("oo"));
}

TEST_F(AtWindow, RecordsASelection) {
  User user;
  user.launch_empty();
  user.drag({{-1, -5}, {1, -5}});
  user.keys({"F4"});
  user.drag({{-2, -7}, {2, -4}});
  user.choose_file("shift+g", "film");
  user.await("Recorded frame 1");
  user.keys({"space"});
  user.await("Recorded frame 2");
  user.keys({"ctrl+shift+g"});
  user.await("Saved film.gif");
  // The width and the height follow the signature: 5 by 4 cells of 16 pixels.
  EXPECT_THAT(contents_of(user.home() / "film.gif"),
              StartsWith(std::string("GIF89a\x50\0\x40\0", 10)));
}

TEST_F(AtWindow, BenchReportsFramesAndThroughput) {
  const User user;
  const Finished finished =
      Process(user.command({"bench", "--window", "--size", "256", "--json"})).wait();
  ASSERT_EQ(finished.status, 0) << finished.err;
  const nlohmann::json result = nlohmann::json::parse(finished.out).at("results").at(0);
  const nlohmann::json& window = result.at("window");
  EXPECT_EQ(result.at("verified"), true);
  EXPECT_EQ(window.at("width"), 1920);
  EXPECT_EQ(window.at("height"), 1080);
  EXPECT_GT(window.at("cells_per_second"), 0);
  EXPECT_GE(window.at("frame_ms_p99"), window.at("frame_ms_median"));
  EXPECT_DOUBLE_EQ(
      window.at("share_of_headless").get<double>(),
      window.at("cells_per_second").get<double>() / result.at("cells_per_second").get<double>());
}

// Of a paused soup: the whole board, and then single cells.
Words pictures(User& user, const std::string& engine, const Words& environment,
               const std::string& path, const std::string& rule = "Life") {
  user.launch({"--size", "3001x2003", "--paused", "--engine", engine, "--rule", rule}, environment);
  user.await("View: " + path);
  Words files;
  for (const Words& zoom : {Words{"Home"}, Words(5, "bracketright")}) {
    user.keys(zoom);
    user.choose_file("ctrl+p", "v.png");
    user.await("Saved v.png");
    files.push_back(contents_of(user.home() / "v.png"));
    fs::remove(user.home() / "v.png");
  }
  EXPECT_TRUE(files[0] != files[1]);
  EXPECT_THAT(files[0], StartsWith("\x89PNG"));
  return files;
}

TEST_F(AtWindow, ShowsTheSamePixelsThroughInteropAndThroughTheCopyPath) {
  if (!gpu::info()) GTEST_SKIP() << "no GPU";
  if (User::has_own_display()) GTEST_SKIP() << "WARPLIFE_TEST_DISPLAY must name the GPU's display";
  User user;
  const Words direct = pictures(user, "fused", {}, "CUDA-OpenGL interop");
  EXPECT_THAT(user.program().err(), testing::Not(HasSubstr("copied")));
  EXPECT_TRUE(direct ==
              pictures(user, "fused", {"WARPLIFE_NO_INTEROP=1"}, "copied through the host"));
  EXPECT_TRUE(direct == pictures(user, "cpu-simd", {}, "copied from the CPU engine"));
}

TEST_F(AtWindow, ShowsTheSameColoursOfStatesThroughInteropAndFromTheCpu) {
  if (!gpu::info()) GTEST_SKIP() << "no GPU";
  if (User::has_own_display()) GTEST_SKIP() << "WARPLIFE_TEST_DISPLAY must name the GPU's display";
  User user;
  const Words direct = pictures(user, "planes", {}, "CUDA-OpenGL interop", "WireWorld");
  EXPECT_THAT(user.program().err(), testing::Not(HasSubstr("copied")));
  EXPECT_TRUE(direct ==
              pictures(user, "cpu-lookup", {}, "copied from the CPU engine", "WireWorld"));
}

TEST_F(AtWindow, ShowsTheSamePixelsOnBothCpuEngines) {
  User user;
  const std::string path = "copied from the CPU engine";
  EXPECT_TRUE(pictures(user, "cpu-array", {}, path) == pictures(user, "cpu-simd", {}, path));
}

}  // namespace
}  // namespace warplife
