// The lab's panels with results in them, as the screen shows them.
#include <gmock/gmock.h>

#include <cstdlib>

#include "app/ui/theme.hpp"
#include "app/user_kernels/files.hpp"
#include "cpu/simd/targets.hpp"
#include "gpu/gpu.hpp"
#include "tests/window/user.hpp"

namespace warplife {
namespace {

namespace colour = ui::colour;

class Lab : public AtWindow {
 protected:
  void SetUp() override {
    if (!User::has_own_display()) GTEST_SKIP() << "it reads the screen";
    AtWindow::SetUp();
    if (!IsSkipped()) user.emplace();
  }

  void launch_without_gpu() {
    user->launch({"--size", "64", "--random", "0", "--paused"}, {"CUDA_VISIBLE_DEVICES=-1"});
    user->xdotool({"mousemove", "600", "10"});
    user->await("Every engine is timed");
  }

  // The inside of a panel that opens at this size, in the middle of the board.
  Rect panel(Size size) const {
    const Rect board = user->layout().board;
    const Size shown{std::min(size.width, board.width - 24),
                     std::min(size.height, board.height - 24)};
    const Point corner{board.x + (board.width - shown.width) / 2,
                       board.y + (board.height - shown.height) / 2};
    return rect_at(corner, shown).grown(-4);
  }

  // For each row, whether it has so many pixels of about this colour side by side.
  std::vector<bool> rows_with(Rect area, ImU32 ink, int64_t length = 1, int tolerance = 24) const {
    const Pixels pixels = user->pixels(area);
    std::vector<bool> rows(area.height);
    for (int64_t y = 0; y < area.height; ++y) {
      for (int64_t x = 0, run = 0; x < area.width; ++x) {
        const auto near = [&](int shown, int shift) {
          return std::abs(shown - static_cast<int>(ink >> shift & 255)) <= tolerance;
        };
        const Rgb pixel = pixels[y * area.width + x];
        const bool same = near(pixel.red, IM_COL32_R_SHIFT) &&
                          near(pixel.green, IM_COL32_G_SHIFT) && near(pixel.blue, IM_COL32_B_SHIFT);
        run = same ? run + 1 : 0;
        if (run == length) rows[y] = true;
      }
    }
    return rows;
  }

  bool shows(Rect area, ImU32 ink) const {
    return std::ranges::count(rows_with(area, ink), true) > 0;
  }

  std::optional<User> user;
};

size_t bands(const std::vector<bool>& rows) {
  size_t count = 0;
  for (size_t y = 0; y < rows.size(); ++y) count += rows[y] && (y == 0 || !rows[y - 1]);
  return count;
}

int64_t last_of(const std::vector<bool>& rows) {
  return rows.rend() - std::find(rows.rbegin(), rows.rend(), true);
}

TEST_F(Lab, KRacesEveryInstructionSetInAPanelThatFits) {
  launch_without_gpu();
  user->keys({"k"});
  user->await("Race ended");
  Rect area = panel({720, 540});
  area.height = user->layout().board.bottom() - area.y;  // It grows to hold its lines.
  constexpr ImU32 bar = ui::rgb(0xC28550);               // The CPU's colour, faded over a chart.
  wait_until("a bar for cpu-array and each instruction set",
             [&] { return bands(rows_with(area, bar, 8)) == 1 + cpu::simd::targets().size(); });
  wait_until("the panel to end just below its last line", [&] {
    const int64_t margin = last_of(rows_with(area, colour::panel, area.width, 1)) -
                           last_of(rows_with(area, colour::muted, 1, 40));
    return margin > 8 && margin < 40;
  });
}

TEST_F(Lab, TheSweepDrawsALineForEachEngineAndKeepsThemWhenCancelled) {
  launch_without_gpu();
  const Rect area = panel({920, 580});
  user->keys({"shift+k"});
  const Rect button = rect_at(area.corner() + Point{20, 45}, {70, 16});
  wait_until("its button", [&] { return shows(button, colour::accent); });
  user->click_pixel(button.corner() + Point{35, 8});
  user->xdotool({"mousemove", "600", "10"});

  const Rect chart{area.x, area.y + 80, area.width / 2, area.height - 80};
  const auto has_lines = [&] {
    return shows(chart, colour::series(0)) && shows(chart, colour::series(1));
  };
  wait_until("two lines", has_lines);
  user->keys({"Escape"});
  user->await("Sweep ended");
  wait_until("the lines to stay", [&] { return shows(button, colour::accent) && has_lines(); });
}

TEST_F(Lab, AnOpenPanelFollowsTheWindowAsItShrinks) {
  launch_without_gpu();
  const Rect play_button{40, 560, 50, 30};  // Where it will be.
  user->keys({"w"});
  wait_until("Why", [&] { return shows(panel({1140, 660}), colour::text); });
  ASSERT_FALSE(shows(play_button, colour::accent));
  user->on_window("windowsize", {"960", "600"});
  wait_until("the panel to uncover the button", [&] { return shows(play_button, colour::accent); });
}

TEST_F(Lab, WhyShowsFiguresAndSourceForEachEngine) {
  launch_without_gpu();
  const Rect area = panel({1140, 660});
  const Rect figures{area.x + 150, area.y + 155, 150, area.height - 155};  // Below the idea.
  const Rect source{area.x + 400, area.y + 80, area.width - 420, area.height - 100};
  ASSERT_FALSE(shows(figures, colour::text));
  user->keys({"w"});
  Pixels last_source;
  for (const char* engine : {"cpu-simd", "cpu-array", "hashlife"}) {
    wait_until(engine, [&] {
      return user->title().find(engine) != std::string::npos && shows(figures, colour::text) &&
             bands(rows_with(source, colour::text, 1, 60)) > 3 &&
             user->pixels(source) != last_source;
    });
    last_source = user->pixels(source);
    user->keys({"shift+e"});
  }
}

TEST_F(Lab, YourKernelsShowsAVersionOrWhyThereIsNone) {
  user->home().write("mine.cu",
                     std::string(embedded_file(example_kernels(), "assets/kernels/starter.cu")));
  user->launch_empty({"--kernel", "mine.cu"});
  const Rect area = panel({720, 640});
  const Rect first_file{area.x, area.y + 35, area.width, 45};
  if (gpu::user_kernels_unavailable()) {
    wait_until("the reason", [&] { return shows(first_file, colour::warning); });
    return;
  }
  user->await("Version 1 of mine.cu takes");
  user->keys({"ctrl+shift+k"});
  wait_until("its version", [&] { return shows(first_file, colour::accent); });
}

}  // namespace
}  // namespace warplife
