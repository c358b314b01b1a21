#include "tests/window/user.hpp"

#include <X11/XWDFile.h>
#include <arpa/inet.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <thread>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/formats/formats.hpp"
#include "render/camera.hpp"

namespace warplife {
namespace {

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string environment_or(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

int64_t number_after(const std::string& text, const std::string& label) {
  return std::stoll(text.substr(text.find(label) + label.size()));
}

}  // namespace

void wait_until(const std::string& what, const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(90);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) throw Error("gave up waiting for " + what);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

bool is_installed(const std::string& program) {
  return Process({"sh", "-c", "command -v \"$0\"", program}).wait().status == 0;
}

void AtWindow::SetUp() {
  const Words own_display = {"xdotool", "Xvfb", "xrdb", "xclip", "openbox", "wmctrl", "setxkbmap"};
  for (const std::string& name : User::has_own_display() ? own_display : Words{"xdotool"}) {
    if (!is_installed(name)) GTEST_SKIP() << name << " is not installed";
  }
}

bool User::has_own_display() { return std::getenv("WARPLIFE_TEST_DISPLAY") == nullptr; }

User::User(int scale)
    : scale_(scale),
      display_(environment_or("WARPLIFE_TEST_DISPLAY", "")),
      program_path_(environment_or("WARPLIFE_PROGRAM", WARPLIFE_PROGRAM)) {
  if (has_own_display()) {
    // -r turns off key repeat, which a stalled machine could set off between a press and a release.
    server_.emplace(Words{"Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-r", "-fbdir",
                          home_.path(), "-screen", "0",
                          scale == 1 ? "1280x720x24" : "2400x1400x24"});
    wait_until("Xvfb", [&] { return server_->out().ends_with('\n') || !server_->running(); });
    if (!server_->running()) throw Error("Xvfb did not start: " + server_->err());
    display_ = ":" + std::string(trimmed(server_->out()));
  }
  if (scale != 1) {
    Process xrdb({"xrdb", "-display", display_, "-nocpp", "-merge"},
                 "Xft.dpi: " + std::to_string(96 * scale) + "\n");
    if (xrdb.wait().status != 0) throw Error("xrdb failed");
  }
  std::filesystem::create_directories(home_ / "config/warplife");
  std::filesystem::create_directories(home_ / "bin");
  home_.write("config/warplife/settings.json", R"({"format": 1, "welcomed": true})");
  set_dialog_script("exit 2");
}

User::~User() {
  program_.reset();
  if (!server_) return;
  kill(server_->id(), SIGTERM);  // It then removes its socket.
  server_->wait();
}

Words User::on_display(const Words& words) const {
  return joined({"env", "DISPLAY=" + display_}, words);
}

void User::set_dialog_script(const std::string& script) {
  for (const char* name : {"bin/zenity", "bin/kdialog"}) {
    std::filesystem::permissions(home_.write(name, "#!/bin/sh\n" + script + "\n"),
                                 std::filesystem::perms::owner_all);
  }
}

Words User::command(const Words& arguments, const Words& environment) const {
  const std::string home = home_.path();
  const Words words = {"env",
                       "-C",
                       home,
                       "DISPLAY=" + display_,
                       "XDG_SESSION_TYPE=x11",  // Or GLFW 3.4 would prefer the desktop's Wayland.
                       "XDG_CONFIG_HOME=" + home + "/config",
                       "XDG_STATE_HOME=" + home + "/state",
                       "PATH=" + home + "/bin:" + environment_or("PATH", ""),
                       "WARPLIFE_LOG=1"};
  std::filesystem::path program = program_path_;
  if (program.has_parent_path()) program = std::filesystem::absolute(program);
  return joined(joined(words, environment), joined({program}, arguments));
}

void User::start(const Words& arguments, const Words& environment) {
  program_.reset();
  program_.emplace(command(arguments, environment));
  log_read_ = 0;
  saved_as_.clear();
}

void User::launch(const Words& arguments, const Words& environment) {
  start(arguments, environment);
  wait_until("the window", [&] {
    if (!program_->running()) throw Error("the program ended: " + program_->err());
    window_ = trimmed(xdotool({"search", "--all", "--onlyvisible", "--pid",
                               std::to_string(program_->id()), "--class", "warplife"}));
    return !window_.empty();
  });
  on_window("windowfocus");
  const std::string geometry = xdotool({"getwindowgeometry", "--shell", window_});
  layout_ = lay_out({number_after(geometry, "WIDTH="), number_after(geometry, "HEIGHT=")}, scale_,
                    /*with_sidebar=*/true);
}

void User::launch_empty(const Words& more_arguments) {
  launch(
      joined({"--size", "32x24", "--edges", "dead", "--random", "0", "--paused"}, more_arguments));
}

std::string User::xdotool(const Words& words) {
  return Process(on_display(joined({"xdotool"}, words))).wait().out;
}

void User::on_window(const std::string& verb, const Words& arguments) {
  xdotool(joined({verb, window_}, arguments));
}

std::string User::title() { return xdotool({"getwindowname", window_}); }

Pixels User::pixels(Rect area) const {
  const std::string screen = contents_of(home_ / "Xvfb_screen0");
  XWDFileHeader header{};
  screen.copy(reinterpret_cast<char*>(&header), sizeof header);
  const size_t start = ntohl(header.header_size) + ntohl(header.ncolors) * sizeof(XWDColor);
  Pixels pixels;
  for (int64_t y = area.y; y < area.bottom(); ++y) {
    for (int64_t x = area.x; x < area.right(); ++x) {
      uint32_t hex = 0;
      screen.copy(reinterpret_cast<char*>(&hex), sizeof hex,
                  start + y * ntohl(header.bytes_per_line) + x * sizeof hex);
      pixels.emplace_back(hex);
    }
  }
  return pixels;
}

bool User::shows(Rect area, Rgb colour, int64_t length) const {
  const Pixels all = pixels(area);
  return !std::ranges::search_n(all, length, colour).empty();
}

void User::keys(const Words& names) { xdotool(joined({"key"}, names)); }

void User::type(const std::string& text) { xdotool({"type", "--", text}); }

void User::point_at(Point pixel) {
  xdotool({"mousemove", "--window", window_, std::to_string(pixel.x), std::to_string(pixel.y)});
}

void User::click_pixel(Point pixel) { drag_pixels({pixel}); }

void User::drag_pixels(const std::vector<Point>& path, int button) {
  Words words;
  for (const Point& pixel : path) {
    words = joined(words, {"mousemove", "--window", window_, std::to_string(pixel.x),
                           std::to_string(pixel.y)});
    if (&pixel == &path.front()) words = joined(words, {"mousedown", std::to_string(button)});
  }
  xdotool(joined(words, {"mouseup", std::to_string(button)}));
}

Point User::pixel_of(Point cell) const {
  const render::Camera camera{layout_.board, render::centre_of(board), 20.0 * scale_};
  return render::round_down(camera.to_pixel(render::centre_of_cell(cell)));
}

void User::drag(std::vector<Point> cells, int button) {
  for (Point& cell : cells) cell = pixel_of(cell);
  drag_pixels(cells, button);
}

void User::await(const std::string& text) { await_any({text}); }

size_t User::await_any(const Words& texts) {
  const std::string what = "\"" + texts.front() + "\"";
  auto first = texts.begin();
  try {
    wait_until(what, [&] {
      const bool running = program_->running();
      const std::string log = program_->err();
      const auto place_of = [&](const std::string& text) { return log.find(text, log_read_); };
      first = std::ranges::min_element(texts, {}, place_of);
      const size_t place = place_of(*first);
      if (place == std::string::npos && !running) throw Error("it ended before " + what);
      if (place != std::string::npos) log_read_ = place + first->size();
      return place != std::string::npos;
    });
  } catch (const Error& error) {
    throw Error(error.what() + (". The program said:\n" + program_->err()));
  }
  return first - texts.begin();
}

void User::choose_file(const std::string& key, const std::string& name) {
  keys({key});
  await("Type the file's path");
  type(name);
  keys({"Return"});
}

Pattern User::saved_board() {
  keys({"ctrl+s"});
  Words outcomes = {"Type the file's path"};
  if (!saved_as_.empty()) outcomes.push_back("Saved " + saved_as_);
  if (await_any(outcomes) == 0) {
    saved_as_ = "b" + std::to_string(++saves_) + ".rle";
    type(saved_as_);
    keys({"Return"});
    await("Saved " + saved_as_);
  }
  return load_pattern(home_ / saved_as_).pattern;
}

Bitmap User::cells(Rect area) { return saved_board().cells.bitmap(area); }

}  // namespace warplife
