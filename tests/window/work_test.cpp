// What the window makes of a GPU, chiefly the work overlay. It is the shim's, which any machine
// has.
#include <gmock/gmock.h>

#include "tests/window/user.hpp"

namespace warplife {
namespace {

using WorkOverlay = AtWindow;

// Those of the board's left half, which the panel leaves free, that pass the test.
int64_t count_pixels(User& user, bool (*test)(Rgb)) {
  Rect area = user.layout().board;
  area.width /= 2;
  return std::ranges::count_if(user.pixels(area), test);
}

bool is_wasted(Rgb pixel) {
  return pixel.red > 110 && pixel.red > 2 * pixel.green && pixel.red > pixel.blue;
}
bool is_awake(Rgb pixel) {
  return pixel.red > 60 && pixel.red > pixel.green && pixel.green > pixel.blue;
}

TEST_F(WorkOverlay, SwitchingWalkersShowsCoalescing) {
  User user;
  user.use_program(WARPLIFE_SHIM_PROGRAM);
  user.launch_empty({"--engine", "row-per-thread"});
  user.keys({"shift+w"});
  user.point_at(user.pixel_of(User::board.corner() + Point{5, 9}));
  user.await("Work of row-per-thread: block 0,0, warp 0, lane 9: 24 sectors, 3% used");
  const auto wasted = [&] { return count_pixels(user, is_wasted); };
  if (User::has_own_display()) wait_until("the wasted bytes", [&] { return wasted() > 50000; });

  user.keys({"e"});
  user.await("Work of column-per-thread: block 0,0, warp 0, lane 5: 1 sector, 100% used");
  if (User::has_own_display()) wait_until("none to be wasted", [&] { return wasted() == 0; });

  for (const char* engine : {"per-cell", "tiled", "packed", "fused"}) {
    user.keys({"e"});
    user.await("Work of " + std::string(engine) + ": block 0,");
  }
}

TEST_F(WorkOverlay, TilesAreLitUntilTheySleep) {
  if (!User::has_own_display()) GTEST_SKIP() << "it reads the screen";
  User user;
  user.use_program(WARPLIFE_SHIM_PROGRAM);
  user.launch_empty({"--engine", "sparse"});
  user.drag({{-9, 0}, {-7, 0}});
  user.keys({"shift+w"});
  const auto lit = [&] { return count_pixels(user, is_awake) > 40000; };
  wait_until("the blinker's tile to be lit", lit);
  user.keys({"Tab", "Tab", "Tab"});
  wait_until("it to sleep", [&] { return !lit(); });
}

TEST_F(WorkOverlay, SaysThatTheCpuHasNothingToShow) {
  User user;
  user.launch_empty({"--engine", "cpu-simd"});
  user.keys({"shift+w"});
  user.await("Work of cpu-simd: no threads to show");
}

TEST_F(AtWindow, ASearchThatTheGpuCannotCompileStartsOnTheCpu) {
  User user;
  user.use_program(WARPLIFE_SHIM_PROGRAM);  // It has no NVRTC.
  user.launch_empty({"--rule", "HighLife"});
  user.keys({"ctrl+f"});
  const Rect board = user.layout().board;
  const int64_t top = board.y + std::max<int64_t>(12, (board.height - 760) / 2);
  user.click_pixel({board.width - 323, top + 121});  // Start.
  EXPECT_EQ(user.await_any({"Search has results", "Search paused"}), 0);
}

}  // namespace
}  // namespace warplife
