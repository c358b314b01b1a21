// The desktop's file dialog: zenity or kdialog, as a child that the window never waits for.
#pragma once

#include <optional>
#include <string>

#include "app/process/child_process.hpp"
#include "app/session/session.hpp"

namespace warplife {

class FileDialog {
 public:
  bool open() const { return child_.has_value(); }

  // Once a frame. Takes up the session's request, and replies when the user has chosen.
  void serve(Session& session);

 private:
  bool start(const std::string& place);

  FileRequest request_;
  std::optional<ChildProcess> child_;
};

}  // namespace warplife
