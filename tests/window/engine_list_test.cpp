// Choosing engines with the pointer.
#include "tests/window/user.hpp"

namespace warplife {
namespace {

TEST_F(AtWindow, AClickPinsAnEngineAndOneReturnsToAuto) {
  if (!User::has_own_display()) GTEST_SKIP() << "it reads the screen";
  User user;
  user.launch({"--size", "64", "--paused"}, {"CUDA_VISIBLE_DEVICES=-1"});
  const Point corner = user.layout().sidebar.corner();
  const Point auto_row = corner + Point{60, 134};
  const Point array_row = corner + Point{60, 171};
  const Point simd_row = corner + Point{60, 191};
  const auto click = [&](Point row) {
    user.click_pixel(row);
    user.xdotool({"mousemove", "600", "10"});
  };
  const auto is_on = [&](const char* engine) {
    return user.title().find(engine) != std::string::npos;
  };
  // Of a pixel in the middle of the row's dot, which is filled with white only when it is chosen.
  const auto automatic = [&] {
    const std::string pixel = user.pixels(rect_at({corner.x + 23, auto_row.y - 1}, {1, 1}));
    return static_cast<unsigned char>(pixel[0]) > 200;
  };

  wait_until("auto", [&] { return automatic() && is_on("cpu-simd"); });
  click(simd_row);
  wait_until("its engine to be pinned", [&] { return !automatic(); });
  click(array_row);
  wait_until("another engine", [&] { return is_on("cpu-array"); });
  click(auto_row);
  wait_until("auto again", automatic);
  EXPECT_TRUE(is_on("cpu-array"));
}

}  // namespace
}  // namespace warplife
