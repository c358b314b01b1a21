// What the first release's window wrote, asked again of today's: see tests/released/golden.hpp.
#include <gmock/gmock.h>

#include <filesystem>

#include "tests/released/golden.hpp"
#include "tests/window/user.hpp"

namespace warplife::released {
namespace {

std::string saved_text(User& user) {
  user.choose_file("ctrl+shift+s", "board.rle");
  user.await("Saved board.rle");
  return contents_of(user.home() / "board.rle");
}

// Every setting in the file is away from its default.
TEST_F(AtWindow, KeepsTheFirstReleasesSettingsAndFlags) {
  User user;
  const std::string then = golden("window/settings.json");
  const std::filesystem::path file = user.home().write("config/warplife/settings.json", then);
  user.launch({"--size", "40x30", "--edges", "clamp", "--rule", "HighLife", "--random", "0.4",
               "--seed", "9", "--engine", "cpu-array", "--threads", "1", "--paused"});
  user.keys({"Tab"});
  EXPECT_EQ(saved_text(user), golden("window/one-step.rle"));

  // The save adds a recent file, so the settings are written back as they were understood.
  wait_until("the settings", [&] { return contents_of(file) != then; });
  Json expected = Json::parse(then);
  expected.erase("format");
  Json& recent = expected.at("recent_files");
  recent.insert(recent.begin(), std::filesystem::canonical(user.home() / "board.rle").string());
  const Json now = Json::parse(contents_of(file));
  for (const auto& [name, value] : expected.items()) {
    EXPECT_EQ(now.value(name, Json()), value) << name;
  }
}

// The release saved restored.rle on restoring the same folder.
TEST_F(AtWindow, RestoresTheFirstReleasesRecoveryFileWhole) {
  User user;
  std::filesystem::copy(golden_folder / "window/state", user.home() / "state",
                        std::filesystem::copy_options::recursive);
  user.launch_empty();
  user.await("Asking:");
  user.keys({"Return"});
  wait_until("the restored board", [&] { return user.title().starts_with('*'); });
  EXPECT_EQ(saved_text(user), golden("window/restored.rle"));
}

TEST_F(AtWindow, ExportsTheFirstReleasesFields) {
  User user;
  user.set_dialog_script(R"(case "$*" in *.csv*) echo race.csv ;; *) echo race.json ;; esac)");
  user.launch({"--size", "64", "--paused"}, {hide_gpu});
  user.keys({"k"});
  user.await("Race ended");
  // The panel opens in the middle of the board, with its buttons in a row at the top.
  const Rect board = user.layout().board;
  const auto press = [&](int64_t x) {
    user.click_pixel({board.x + board.width / 2 + x, board.y + board.height / 2 - 212});
  };
  for (const auto& button : {std::pair{"race.csv", 195}, std::pair{"race.json", 300}}) {
    const std::string name = button.first;
    wait_until(name, [&] {
      press(button.second);
      return std::filesystem::exists(user.home() / name);
    });
    EXPECT_TRUE(keeps_file(contents_of(user.home() / name), "window/" + name, measured));
  }
}

TEST_F(AtWindow, BenchPrintsTheFirstReleasesFields) {
  const User user;
  const auto bench = [&](const std::string& style) {
    return user.command(
        {"bench", "--window", "--engine", "cpu-simd", "--size", "64", "--threads", "1", style},
        {hide_gpu});
  };
  Names free = measured;
  for (const std::string name :
       {"frames", "frames_per_second", "frame_ms_median", "frame_ms_p99",
        "share_of_frames_in_budget", "cells_per_second", "share_of_headless", "checkpoint_share",
        "live_ms_per_generation"}) {
    free.insert({name, "window_" + name});
  }
  // Side by side, as each takes seven seconds.
  Process json(bench("--json"));
  Process csv(bench("--csv"));
  EXPECT_TRUE(keeps_file(json.wait().out, "bench/window.json", free));
  EXPECT_TRUE(keeps_file(csv.wait().out, "bench/window.csv", free));
}

}  // namespace
}  // namespace warplife::released
