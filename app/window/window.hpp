// The window's frame: take the simulation's news, route input, draw, post commands.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "app/session/session.hpp"
#include "app/window/capture.hpp"
#include "app/window/clipboard_reader.hpp"
#include "app/window/desktop.hpp"
#include "app/window/file_dialog.hpp"
#include "app/window/gui.hpp"
#include "app/window/identifier.hpp"
#include "app/window/input.hpp"
#include "app/window/scene.hpp"
#include "core/simulation/simulation.hpp"

namespace warplife {

class Window {
 public:
  // Fills in the setup's hooks. Throws Error if there is no display, or the board cannot be made.
  Window(const DesktopOptions& desktop, SimulationSetup setup, Start start);

  Session& session() { return session_; }
  Simulation& simulation() { return simulation_; }
  double scale() const { return desktop_.scale(); }

  // Returns when the next frame is due and there is something new to show.
  void wait_for_frame();
  void request_frame() { frames_owed_ = std::max(frames_owed_, 1); }
  void frame();

  // Why any picture or recording was given up on the way out.
  std::vector<std::string> lost_captures() const { return capture_.losses(); }

 private:
  std::optional<Seconds> patience() const;
  bool caught_up() const;
  Intake intake() const;
  void take_news();
  void update_view(Size framebuffer, double seconds);
  void serve_clipboard();
  void post_commands();
  void serve_unseen();

  DesktopWindow desktop_;
  std::optional<Gui> gui_;
  Scene scene_;
  Capture capture_;
  Identifier identifier_{DesktopWindow::wake};
  FileDialog file_dialog_;
  ClipboardReader clipboard_{desktop_.on_wayland()};
  Input input_;
  Session session_;
  Simulation simulation_;  // Last, so that it stops waking the window before that is gone.

  std::vector<ViewRequest> requested_views_;
  std::optional<ViewPath> logged_path_;
  uint64_t last_command_ = 0;
  Instant waiting_since_;  // For the simulation's next answer.
  Instant last_frame_time_;
  Instant frame_due_;
  int frames_owed_ = 1;
  int64_t open_panels_ = 0;
  int panels_settling_ = 0;  // Frames for which keys wait, as a field takes them or gives them up.
};

}  // namespace warplife
