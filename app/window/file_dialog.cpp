#include "app/window/file_dialog.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <utility>

namespace warplife {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// Absolute, so that no program takes it for an option.
std::string starting_place(const Session& session, const FileRequest& request) {
  std::error_code ignored;
  const std::vector<std::string>& recent = session.settings.recent_files;
  fs::path folder = recent.empty() ? fs::path() : fs::path(recent.front()).parent_path();
  if (!fs::is_directory(folder, ignored)) folder = fs::current_path(ignored);
  return (folder / request.suggestion).string();
}

std::array<Arguments, 2> dialog_commands(const FileRequest& request, const std::string& place) {
  const bool saving = !request.suggestion.empty();
  Arguments zenity = {"zenity", "--file-selection", "--title=" + request.title,
                      "--filename=" + place};
  if (saving) zenity.insert(zenity.end(), {"--save", "--confirm-overwrite"});
  const Arguments kdialog = {"kdialog", "--title", request.title,
                             saving ? "--getsavefilename" : "--getopenfilename", place};
  if (environment("XDG_CURRENT_DESKTOP").find("KDE") != std::string::npos) return {kdialog, zenity};
  return {zenity, kdialog};
}

// Returns 0 if there is no such program.
pid_t spawn(Arguments arguments, int output) {
  std::vector<char*> pointers;
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, pointers[0], &files, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  return failure == 0 ? child : 0;
}

// `confirmed` if the desktop's dialog has already asked about replacing the file.
void deliver(Session& session, const FileRequest& request, std::string path, bool confirmed) {
  if (path.empty()) return;
  if (path.starts_with("~/")) path.replace(0, 1, environment("HOME"));
  const bool saving = !request.suggestion.empty();
  if (saving && !fs::path(path).has_extension()) {
    path += fs::path(request.suggestion).extension().string();
    confirmed = false;
  }
  std::error_code ignored;
  if (!saving || confirmed || !fs::exists(path, ignored)) {
    request.reply(session, path);
    return;
  }
  const Reply replace = [=](Session& later, const std::string&) { request.reply(later, path); };
  session.prompts.push_back({.title = "Replace the file?",
                             .text = path + " already exists.",
                             .choices = {{"Replace", replace}, {"Cancel"}}});
}

void ask_with_field(Session& session, const FileRequest& request) {
  const Reply accept = [=](Session& later, const std::string& path) {
    deliver(later, request, path, /*confirmed=*/false);
  };
  session.prompts.push_back(
      {.title = request.title,
       .text = "Type the file's path. With zenity or kdialog installed you can browse for it.",
       .field = starting_place(session, request),
       .choices = {{request.suggestion.empty() ? "Open" : "Save", accept}, {"Cancel"}}});
}

}  // namespace

FileDialog::~FileDialog() {
  if (!open()) return;
  kill(child_, SIGKILL);
  waitpid(child_, nullptr, 0);
  close(output_);
}

bool FileDialog::start(const std::string& place) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) return false;
  for (const Arguments& command : dialog_commands(request_, place)) {
    if (!open()) child_ = spawn(command, ends[1]);
  }
  close(ends[1]);
  output_ = ends[0];
  if (!open()) close(output_);
  printed_.clear();
  return open();
}

std::optional<int> FileDialog::exit_status() {
  int status = 0;
  const bool ended = waitpid(child_, &status, WNOHANG) != 0;
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; (count = read(output_, buffer.data(), buffer.size())) > 0;) {
    printed_.append(buffer.data(), count);
  }
  if (!ended) return std::nullopt;
  child_ = 0;
  close(output_);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void FileDialog::serve(Session& session) {
  if (std::optional<FileRequest> request = std::exchange(session.file_request, {})) {
    if (open()) {
      toast(session, Severity::info, "A file dialog is already open.");
      return;
    }
    request_ = std::move(*request);
    if (!start(starting_place(session, request_))) ask_with_field(session, request_);
  }
  if (!open()) return;

  constexpr int cancelled = 1;
  const std::optional<int> status = exit_status();
  if (status == 0) {
    if (printed_.ends_with('\n')) printed_.pop_back();
    attempt(session, [&] { deliver(session, request_, printed_, /*confirmed=*/true); });
  } else if (status && status != cancelled) {
    ask_with_field(session, request_);
  }
}

}  // namespace warplife
