#include "app/window/documents.hpp"

#include <imgui.h>

#include <algorithm>
#include <filesystem>

#include "app/user_kernels/loading.hpp"
#include "core/error.hpp"
#include "core/formats/formats.hpp"

namespace warplife {
namespace {

// Other tickets are the numbers of gestures, which start at 1.
constexpr uint64_t clipboard_ticket = 0;

// As text, this many cells take about half a second to write.
constexpr double most_copied_cells = 1 << 26;

double cells_in(Rect area) { return static_cast<double>(area.width) * area.height; }

void report(Session& session, const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) toast(session, Severity::warning, warning);
}

std::string_view clipboard_text() {
  const char* text = ImGui::GetClipboardText();
  if (text == nullptr || *text == 0) throw Error("The clipboard holds no text.");
  return text;
}

Pattern parse_clipboard(Session& session, std::string_view text, const ReadOptions& options) {
  try {
    LoadedPattern loaded = parse_pattern(text, options);
    report(session, loaded.warnings);
    return std::move(loaded.pattern);
  } catch (const Error& error) {
    throw Error(std::string("The clipboard cannot be used: ") + error.what());
  }
}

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

void on_notice(Session& session, const AreaRead& read) {
  std::optional<Gesture>& gesture = session.editor.gesture;
  if (read.ticket == clipboard_ticket) {
    Pattern pattern{.cells = read.pattern.cells, .positioned = false, .rule = read.pattern.rule};
    session.copied = Copied{to_rle(pattern), std::move(pattern)};
    ImGui::SetClipboardText(session.copied->text.c_str());
  } else if (gesture && gesture->number == read.ticket) {
    gesture->carried = std::make_shared<const Bitmap>(read.pattern.cells);
  }
}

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

void open_clipboard(Session& session) {
  session.post(command::OpenPattern{parse_clipboard(session, clipboard_text(), {})});
}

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

void copy_selection(Session& session) {
  const Rect area = *session.editor.selection;
  if (std::min(cells_in(area), 4.0 * session.status->census.population) > most_copied_cells) {
    throw Error(
        "The selection is too large for the clipboard. Save the pattern to a file instead.");
  }
  session.post(command::ReadArea{area, clipboard_ticket});
}

void paste_clipboard(Session& session) {
  const std::string_view text = clipboard_text();
  if (session.copied && session.copied->text == text) {
    start_paste(session, session.copied->pattern);
  } else {
    start_paste(session, parse_clipboard(session, text, {.ignore_grid = true}));
  }
}

void request_carried_cells(Session& session) {
  const Gesture& gesture = *session.editor.gesture;
  if (cells_in(*gesture.drag.selection) > most_copied_cells) return;
  session.post(command::ReadArea{*gesture.drag.selection, gesture.number});
}

void receive(Session& session, const Notice& notice) {
  attempt(session, [&] { std::visit([&](const auto& one) { on_notice(session, one); }, notice); });
}

}  // namespace warplife
