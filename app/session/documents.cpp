#include "app/session/documents.hpp"

#include <algorithm>
#include <filesystem>

#include "app/session/clipboard.hpp"
#include "app/user_kernels/loading.hpp"
#include "core/formats/formats.hpp"

namespace warplife {
namespace {

void save_to(Session& session, const std::string& path, bool then_quit) {
  check_save_path(path);
  session.post(command::SaveFile{path});
  session.quit_when_saved = then_quit ? path : "";
}

void choose_and_save(Session& session, bool then_quit) {
  choose_file(session,
              {"Save pattern", suggested_name(session, ".rle"),
               [=](Session& later, const std::string& path) { save_to(later, path, then_quit); }});
}

void save_and_maybe_quit(Session& session, bool then_quit) {
  if (session.saved_as.empty()) {
    choose_and_save(session, then_quit);
  } else {
    save_to(session, session.saved_as, then_quit);
  }
}

void begin_document(Session& session, const std::string& path) {
  session.file = path;
  session.saved_as.clear();
  session.editor.selection.reset();
  session.fit_when_done = true;
}

void on_notice(Session& session, const Toast& notice) {
  if (notice.severity != Severity::info) session.quit_when_saved.clear();
  toast(session, notice.severity, notice.text);
}

void on_notice(Session& session, const Question& question) {
  const auto answer = [id = question.id](bool yes) -> Reply {
    return [=](Session& later, const std::string&) { later.post(command::Answer{id, yes}); };
  };
  session.prompts.push_back(
      {.text = question.text,
       .choices = {{question.yes, answer(true)}, {question.no, answer(false)}}});
}

void on_notice(Session& session, const AreaRead& read) { take_cells(session, read); }

void on_notice(Session& session, const Opened& opened) {
  begin_document(session, opened.path);
  remember_file(session.settings, opened.path);
}

void on_notice(Session& session, const Saved& saved) {
  toast(session, Severity::info, "Saved " + saved.path);
  if (!saves_a_pattern(saved.path)) return;
  session.file = session.saved_as = saved.path;
  remember_file(session.settings, saved.path);
  if (saved.path == session.quit_when_saved) session.quit = true;
}

}  // namespace

std::string document_name(const Session& session) {
  const std::shared_ptr<const Description>& description = session.status->description;
  if (description && !description->name.empty()) return description->name;
  return session.file.empty() ? "Untitled" : std::filesystem::path(session.file).filename();
}

std::string suggested_name(const Session& session, std::string_view extension) {
  std::filesystem::path name = std::filesystem::path(session.file).filename();
  if (name.extension() == ".gz") name = name.stem();
  if (name.empty() || name == "-") name = "untitled";
  return name.replace_extension(extension);
}

void start_board(Session& session, const SoupBoard& board) {
  session.post(command::NewBoard{board});
  begin_document(session, "");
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
  session.post(command::OpenFile{path});
}

void open_with_dialog(Session& session) { choose_file(session, {"Open pattern", "", open_path}); }

void save(Session& session) { save_and_maybe_quit(session, /*then_quit=*/false); }

void save_as(Session& session) { choose_and_save(session, /*then_quit=*/false); }

void request_quit(Session& session) {
  if (!session.status->unsaved) {
    session.quit = true;
    return;
  }
  const std::string title = "Save your edits?";
  if (std::ranges::count(session.prompts, title, &Prompt::title) > 0) return;
  session.prompts.push_front(
      {.title = title,
       .text = document_name(session) + " has edits that are not in any file.",
       .choices = {
           {"Save", [](Session& later, const std::string&) { save_and_maybe_quit(later, true); }},
           {"Quit without saving", [](Session& later, const std::string&) { later.quit = true; }},
           {"Cancel"}}});
}

void receive(Session& session, const Notice& notice) {
  attempt(session, [&] { std::visit([&](const auto& one) { on_notice(session, one); }, notice); });
}

}  // namespace warplife
