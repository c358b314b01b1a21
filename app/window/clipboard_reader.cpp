#include "app/window/clipboard_reader.hpp"

#include <GLFW/glfw3.h>
#include <sys/socket.h>

#include <utility>
#include <vector>

#include "app/window/entry.hpp"
#include "core/base/atomic_file.hpp"
#include "core/base/error.hpp"

namespace warplife {
namespace {

constexpr Seconds unnoticed_wait(0.4);
constexpr Seconds usual_wait(2);
constexpr Seconds longest_wait(10);

std::string wait_for_clipboard() {
  const char* text = glfwGetClipboardString(nullptr);
  return text != nullptr ? text : "";
}

// Wayland offers the clipboard only to the window with the keyboard. wl-paste knows each desktop's
// way round that.
std::vector<std::string> reading_command(bool on_wayland) {
  if (on_wayland) return {"wl-paste", "--no-newline", "--type", "text"};
  return {"/proc/self/exe", std::string(clipboard_argument)};
}

}  // namespace

void print_clipboard() {
  if (glfwInit() == GLFW_FALSE) throw Error("there is no display to read the clipboard of");
  write_standard_output(wait_for_clipboard());
  glfwTerminate();
}

ClipboardReader::Transfer::Transfer(std::vector<std::string> command)
    : child(std::move(command)),
      output(std::async(std::launch::async, receive_all, child.socket())) {}

ClipboardReader::Transfer::~Transfer() { shutdown(child.socket(), SHUT_RDWR); }  // Ends the thread.

bool ClipboardReader::answer_due() const {
  return transfer_ && clock_now() - transfer_->started < usual_wait;
}

void ClipboardReader::start(Session& session) {
  try {
    transfer_.emplace(reading_command(on_wayland_));
  } catch (const Error& error) {
    log_line(error.what());
    reply(session, wait_for_clipboard());  // Without wl-paste, a paste that may wait beats none.
  }
}

void ClipboardReader::reply(Session& session, const std::string& text) const {
  if (text.empty()) throw Error("The clipboard holds no text.");
  reply_(session, text);
}

void ClipboardReader::serve(Session& session) {
  const PasteWait shown = std::exchange(session.paste_wait, PasteWait::none);
  if (shown == PasteWait::cancelled) {
    transfer_.reset();
    log_line("The paste was cancelled.");
  }
  if (Reply request = std::exchange(session.clipboard_request, {})) {
    reply_ = std::move(request);
    if (!answer_due()) start(session);  // A held key must not start it over and over.
  }
  if (!transfer_) return;
  const std::optional<int> status = transfer_->child.status();
  if (status && transfer_->output.wait_for(Seconds(0)) == std::future_status::ready) {
    std::future<std::string> output = std::move(transfer_->output);
    transfer_.reset();
    reply(session, status == 0 ? output.get() : "");
  } else if (clock_now() - transfer_->started > longest_wait) {
    transfer_.reset();
    throw Error("Nothing was pasted: the program that holds the clipboard does not answer.");
  } else if (clock_now() - transfer_->started > unnoticed_wait) {
    if (shown == PasteWait::none) log_line(paste_wait_text);
    session.paste_wait = PasteWait::overdue;
  }
}

}  // namespace warplife
