#include "app/window/file_dialog.hpp"

#include <array>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "app/session/file_requests.hpp"
#include "core/base/error.hpp"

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
  if (request.folder) zenity.emplace_back("--directory");
  const char* opening = request.folder ? "--getexistingdirectory" : "--getopenfilename";
  const Arguments kdialog = {"kdialog", "--title", request.title,
                             saving ? "--getsavefilename" : opening, place};
  if (environment("XDG_CURRENT_DESKTOP").find("KDE") != std::string::npos) return {kdialog, zenity};
  return {zenity, kdialog};
}

}  // namespace

bool FileDialog::start(const std::string& place) {
  for (const Arguments& command : dialog_commands(request_, place)) {
    try {
      child_.emplace(command);
      return true;
    } catch (const Error&) {
      continue;  // It is not installed.
    }
  }
  return false;
}

void FileDialog::serve(Session& session) {
  if (std::optional<FileRequest> request = std::exchange(session.file_request, {})) {
    if (open()) {
      toast(session, Severity::info, "A file dialog is already open.");
      return;
    }
    request_ = std::move(*request);
    const std::string place = starting_place(session, request_);
    if (!start(place)) ask_for_path(session, request_, place);
  }
  const std::optional<int> status = open() ? child_->status() : std::nullopt;
  if (!status) return;
  std::string path = receive_arrived(child_->socket());
  child_.reset();

  constexpr int cancelled = 1;
  if (status == 0) {
    if (path.ends_with('\n')) path.pop_back();
    if (path.empty()) return;
    attempt(session, [&] { deliver_path(session, request_, path, /*confirmed=*/true); });
  } else if (status != cancelled) {
    ask_for_path(session, request_, starting_place(session, request_));
  }
}

}  // namespace warplife
