// A user at the real program, with xdotool's mouse and keyboard on an X display.
// WARPLIFE_TEST_DISPLAY names a display to use in place of a new Xvfb, and WARPLIFE_PROGRAM the
// program in place of the one just built.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/session/layout.hpp"
#include "core/life/pattern.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife {

using Words = std::vector<std::string>;

struct Rgb {
  explicit Rgb(uint32_t hex) : red(hex >> 16 & 255), green(hex >> 8 & 255), blue(hex & 255) {}

  bool operator==(const Rgb&) const = default;

  uint8_t red;
  uint8_t green;
  uint8_t blue;
};

using Pixels = std::vector<Rgb>;

// Throws, naming `what`, if 90 seconds pass first.
void wait_until(const std::string& what, const std::function<bool()>& condition);

bool is_installed(const std::string& program);

// Skips a test where X's tools are missing: ./test installs them only with apt.
class AtWindow : public testing::Test {
 protected:
  void SetUp() override;
};

class User {
 public:
  static bool has_own_display();

  // A scale of 2 sets Xft.dpi to 192, which needs its own display.
  explicit User(int scale = 1);
  ~User();
  User(const User&) = delete;
  User& operator=(const User&) = delete;

  const ScratchFolder& home() const { return home_; }

  Words on_display(const Words& words) const;

  // The command line that runs the program here, with these NAME=VALUE pairs.
  Words command(const Words& arguments, const Words& environment = {}) const;

  void use_program(std::string path) { program_path_ = std::move(path); }  // From the next start.
  void start(const Words& arguments, const Words& environment = {});

  // These return once the window is up.
  void launch(const Words& arguments, const Words& environment = {});
  void launch_empty(const Words& more_arguments = {});  // A paused, dead-edged `board`.
  static constexpr Rect board = centred({32, 24});

  Process& program() { return *program_; }
  std::string title();
  Pixels pixels(Rect area) const;  // Of its own display, row by row.
  // Whether so many pixels in a row have exactly this colour.
  bool shows(Rect area, Rgb colour, int64_t length = 1) const;
  const Layout& layout() const { return layout_; }

  std::string xdotool(const Words& words);
  void on_window(const std::string& verb, const Words& arguments = {});
  void keys(const Words& names);
  void type(const std::string& text);
  void point_at(Point pixel);
  void click_pixel(Point pixel);
  void drag_pixels(const std::vector<Point>& path, int button = 1);

  // For launch_empty's board and view.
  Point pixel_of(Point cell) const;
  void drag(std::vector<Point> cells, int button = 1);
  void click(Point cell) { drag({cell}); }

  // Waits for the program to log this, later than what was last awaited.
  void await(const std::string& text);
  size_t await_any(const Words& texts);  // Returns which came first.

  // Presses the key, then types the name into the path field that it opens.
  void choose_file(const std::string& key, const std::string& name);

  // Saves with Ctrl+S, and so also waits for all that came before. A new board gets a new name.
  Pattern saved_board();
  Bitmap cells(Rect area = board);

  // Stands in for zenity and kdialog. At first it fails, which leaves the path field.
  void set_dialog_script(const std::string& script);

 private:
  int scale_;
  ScratchFolder home_;
  std::optional<Process> server_;
  std::string display_;
  std::string program_path_;
  std::optional<Process> program_;
  std::string window_;
  Layout layout_;
  size_t log_read_ = 0;
  int saves_ = 0;
  std::string saved_as_;
};

}  // namespace warplife
