#include "app/session/documents.hpp"

#include <algorithm>
#include <filesystem>

#include "app/session/file_requests.hpp"
#include "app/session/shelf.hpp"
#include "app/ui/unicode.hpp"
#include "app/user_kernels/loading.hpp"
#include "core/formats/formats.hpp"

namespace warplife {
namespace {

// The loader also takes "-", an apgcode or a soup, and a path that goes on inside an archive.
void check_open_path(const std::string& typed) {
  namespace fs = std::filesystem;
  if (typed == "-" || is_own_name(typed)) return;
  std::error_code ignored;
  fs::path file = typed;
  while (file.has_relative_path() && !fs::exists(file, ignored)) file = file.parent_path();
  check_readable(file.empty() || fs::is_directory(file, ignored) ? fs::path(typed) : file);
}

}  // namespace

std::string document_name(const Session& session) {
  // It goes in the title. Wayland ends a program for a message of 4 KiB, and X11 for one of 16 MiB.
  constexpr size_t longest = 200;
  const std::shared_ptr<const Description>& description = session.status->description;
  const BoardFile& file = session.status->file;
  const std::string file_name =
      ui::legible(std::filesystem::path(file.path).filename().string(), longest);
  if (!description || description->name.empty()) return file.path.empty() ? "Untitled" : file_name;
  // A save would replace that file without asking.
  return ui::legible(description->name, longest) + (file.owned ? " (" + file_name + ")" : "");
}

std::string suggested_name(const Session& session, std::string_view extension) {
  std::filesystem::path name = std::filesystem::path(session.status->file.path).filename();
  if (name.empty() || name == "-") name = "untitled";
  const std::string text = name;
  return text.substr(0, text.size() - full_extension(text).size()).append(extension);
}

void begin_document(Session& session) {
  session.editor.selection.reset();
  session.fit_when_done = true;
}

void start_board(Session& session, const SoupBoard& board) {
  session.post(command::NewBoard{board});
  begin_document(session);
}

void watch_kernel(Session& session, const std::string& path) {
  if (std::ranges::count(session.kernels, path, &KernelFile::path) > 0) return;
  std::erase_if(session.kernels, [&](const KernelFile& file) {
    return kernel_name(file.path) == kernel_name(path);
  });
  session.kernels.push_back({path});
}

void open_path(Session& session, const std::string& path) {
  if (path.ends_with(".cu")) return watch_kernel(session, path);
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) return browse_folder(session, path);
  session.post(command::OpenFile{path});
}

void open_with_dialog(Session& session) {
  choose_file(session, {"Open pattern", "", open_path, check_open_path});
}

}  // namespace warplife
