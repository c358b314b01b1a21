#pragma once

#include <imgui.h>

#include <string>

#include "app/session/session.hpp"

namespace warplife::panels {

// The options of `warplife record`, for the board as it is now.
class RecordPanel {
 public:
  void operator()(Session& session);

 private:
  ImGuiID fields(Session& session);  // Returns the one that Enter was pressed in, or 0.
  RecordingOptions options(const Session& session) const;  // Throws Error for a mistake in one.

  std::string generations_ = "100";
  std::string step_ = "1";
  std::string scale_;
  std::string frame_rate_;
  int format_ = 0;
  bool follow_ = false;
  bool only_selection_ = true;
  std::string why_no_video_;  // Empty if ffmpeg was there when the panel opened.
};

}  // namespace warplife::panels
