#include "app/session/file_requests.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "app/ui/unicode.hpp"
#include "core/base/atomic_file.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace warplife {
namespace {

namespace fs = std::filesystem;

void check(const FileRequest& request, const std::string& path) {
  if (request.check) return request.check(path);
  if (request.suggestion.empty()) return check_readable(path);
  check_writable(path);
}

}  // namespace

std::string full_extension(const std::string& path) {
  const std::string last = fs::path(path).extension();
  return lowered(last) == ".gz" ? fs::path(path).stem().extension().string() + last : last;
}

void check_readable(const std::string& path) {
  std::error_code ignored;
  const bool folder = fs::is_directory(path, ignored);
  if (!folder && access(path.c_str(), R_OK) == 0) return;
  const std::string cause = std::generic_category().message(folder ? EISDIR : errno);
  throw Error(fmt::format("{} (cannot read {})", cause, path));
}

void deliver_path(Session& session, const FileRequest& request, std::string path, bool confirmed) {
  if (!request.folder && !fs::path(path).has_filename()) {
    throw Error("The path needs a file's name at its end.");
  }
  if (const char* home = std::getenv("HOME"); home != nullptr && path.starts_with("~/")) {
    path.replace(0, 1, home);
  }
  const bool saving = !request.suggestion.empty();
  if (saving && !fs::path(path).has_extension()) {
    path += full_extension(request.suggestion);
    confirmed = false;
  }
  check(request, path);
  std::error_code ignored;
  if (!saving || confirmed || !fs::exists(path, ignored)) {
    request.reply(session, path);
    return;
  }
  const Reply replace = [=](Session& later, const std::string&) { request.reply(later, path); };
  const std::string action = "Replace " + fs::path(path).filename().string();
  session.prompts.push_back({.title = action + "?",
                             .text = path + " already exists.",
                             .choices = {{action, replace}, {"Cancel"}},
                             .highlighted = 1});
}

void ask_for_path(Session& session, const FileRequest& request, const std::string& place) {
  const Reply accept = [=](Session& later, const std::string& path) {
    deliver_path(later, request, ui::with_original_bytes(path, place), /*confirmed=*/false);
  };
  session.prompts.push_back(
      {.title = request.title,
       .text = fmt::format(
           "Type the {}'s path. With zenity or kdialog installed you can browse for it.",
           request.folder ? "folder" : "file"),
       .field = ui::legible(place),
       .choices = {{request.suggestion.empty() ? "Open" : "Save", accept}, {"Cancel"}}});
}

}  // namespace warplife
