// The desktop's file dialog: zenity or kdialog as a child process, which the window never waits
// for.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "app/window/session.hpp"

namespace warplife {

class FileDialog {
 public:
  FileDialog() = default;
  ~FileDialog();
  FileDialog(const FileDialog&) = delete;
  FileDialog& operator=(const FileDialog&) = delete;

  bool open() const { return child_ != 0; }

  // Once a frame. Takes up the session's request, and replies when the user has chosen.
  void serve(Session& session);

 private:
  bool start(const std::string& place);
  std::optional<int> exit_status();

  FileRequest request_;
  pid_t child_ = 0;
  int output_ = -1;
  std::string printed_;
};

}  // namespace warplife
