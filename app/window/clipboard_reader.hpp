// Reads the desktop's clipboard through a child process. GLFW would wait for the program that owns
// it, and for ever if that is suspended.
#pragma once

#include <future>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/process/child_process.hpp"
#include "app/session/session.hpp"
#include "core/base/clock.hpp"

namespace warplife {

class ClipboardReader {
 public:
  explicit ClipboardReader(bool on_wayland) : on_wayland_(on_wayland) {}

  bool reading() const { return transfer_.has_value(); }

  // Whether the answer is still likely to come before the user misses their next press.
  bool answer_due() const;

  // Once a frame. Takes up the session's request, and replies when the text has come.
  // Throws Error if none does.
  void serve(Session& session);

 private:
  // A thread takes the child's output. When the copy is our own, GLFW keeps the UI thread until
  // all of it has been read.
  struct Transfer {
    explicit Transfer(std::vector<std::string> command);
    ~Transfer();

    ChildProcess child;
    std::future<std::string> output;
    Instant started = clock_now();
  };

  void start(Session& session);
  void reply(Session& session, const std::string& text) const;

  bool on_wayland_;
  Reply reply_;
  std::optional<Transfer> transfer_;
};

}  // namespace warplife
