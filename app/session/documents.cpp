#include "app/session/documents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "app/session/file_requests.hpp"
#include "app/session/shelf.hpp"
#include "app/ui/generations.hpp"
#include "app/ui/unicode.hpp"
#include "app/user_kernels/loading.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/formats/formats.hpp"
#include "core/formats/limits.hpp"

namespace warplife {
namespace {

constexpr std::string_view quit_title = "Save your edits before you quit?";

void save_to(Session& session, const std::string& path, uint64_t board, bool then_quit) {
  check_save_path(path);
  session.post(command::SaveFile{path, board});
  session.quitting = then_quit;
}

bool can_be_saved_as(const std::string& extension) {
  try {
    return saves_a_pattern("any" + extension);
  } catch (const Error&) {
    return false;  // The format is only read.
  }
}

// The file's own if that is sure to hold the pattern, else RLE if that is, else macrocell. The
// cells are with the simulation, so this goes by the most that they could take.
std::string suggested_extension(const Status& status) {
  const Box& bounds = status.extent.bounds;
  const Int most_bytes_a_cell = bounds.width.get_str().size() + bounds.height.get_str().size() + 4;
  const Int most_bytes = status.extent.population * most_bytes_a_cell;
  // Only a tree's RLE can be out of proportion to its memory.
  const bool rle_holds = !leaps(status) || most_bytes <= formats::max_saved_bytes;

  std::string own = full_extension(status.file.path);
  if (!can_be_saved_as(own)) return rle_holds ? ".rle" : ".mc";
  if (lowered(own).starts_with(".mc")) return own;
  if (!rle_holds) return ".mc";
  // The plain formats may spell out every dead cell.
  return saves_rle("any" + own) || bounds.cells() <= formats::max_saved_bytes ? own : ".rle";
}

void choose_and_save(Session& session, bool then_quit) {
  const uint64_t board = session.status->board;  // Another may arrive while the dialog is open.
  choose_file(
      session,
      {"Save pattern", suggested_name(session, suggested_extension(*session.status)),
       [=](Session& later, const std::string& path) { save_to(later, path, board, then_quit); },
       check_save_path});
}

void save_and_maybe_quit(Session& session, bool then_quit) {
  if (const BoardFile& file = session.status->file; file.owned) {
    save_to(session, file.path, session.status->board, then_quit);
  } else {
    choose_and_save(session, then_quit);
  }
}

std::string whereabouts(const Session& session, const UnsavedBoard& board) {
  if (board.in_view) return document_name(session) + " has edits that are not in any file.";
  if (board.boards_back == 0) {
    return fmt::format("{} has edits further on, by generation {}, that are not in any file.",
                       document_name(session), ui::generation_text(board.generation));
  }
  const std::string name = std::filesystem::path(board.path).filename();
  const bool earlier = board.boards_back > 0;
  return fmt::format("{} board{} has edits that are not in any file. {} to it.",
                     earlier ? "An earlier" : "A later", name.empty() ? "" : " (" + name + ")",
                     earlier ? "Undo leads back" : "Redo leads");
}

void ask_about_unsaved_edits(Session& session) {
  const std::vector<UnsavedBoard>& boards = session.status->unsaved_boards;
  const auto in_view = std::ranges::find(boards, true, &UnsavedBoard::in_view);
  const UnsavedBoard& board = in_view != boards.end() ? *in_view : boards.front();
  std::string text = whereabouts(session, board);
  if (boards.size() == 2) text += " One other board in the history also has unsaved edits.";
  if (boards.size() > 2) {
    text +=
        fmt::format(" {} other boards in the history also have unsaved edits.", boards.size() - 1);
  }

  const Reply save_them = [](Session& later, const std::string&) {
    save_and_maybe_quit(later, true);
  };
  const Reply show_them = [](Session& later, const std::string&) {
    later.post(command::GoToUnsaved{});
    later.fit_when_done = true;
  };
  session.prompts.push_front(
      {.title = std::string(quit_title),
       .text = text,
       .choices = {
           board.in_view ? Prompt::Choice{"Save and quit", save_them}
                         : Prompt::Choice{"Go to the edits", show_them},
           {"Quit without saving", [](Session& later, const std::string&) { later.quit = true; }},
           {"Cancel"}}});
}

// The loader also takes "-", an apgcode, and a path that goes on inside an archive.
void check_open_path(const std::string& typed) {
  namespace fs = std::filesystem;
  const bool may_be_apgcode = typed.starts_with('x') && typed.find('_') != typed.npos &&
                              typed.find_first_of("./") == typed.npos;
  if (typed == "-" || may_be_apgcode) return;
  std::error_code ignored;
  fs::path file = typed;
  while (file.has_relative_path() && !fs::exists(file, ignored)) file = file.parent_path();
  check_readable(file.empty() || fs::is_directory(file, ignored) ? fs::path(typed) : file);
}

void begin_document(Session& session) {
  session.editor.selection.reset();
  session.fit_when_done = true;
}

void on_notice(Session& session, const Toast& notice) {
  if (notice.severity != Severity::info) session.quitting = false;
  toast(session, notice.severity, notice.text);
}

void on_notice(Session& session, const Question& question) {
  const auto answer = [id = question.id](bool yes) -> Reply {
    return [=](Session& later, const std::string&) { later.post(command::Answer{id, yes}); };
  };
  Prompt prompt{.title = question.title,
                .text = question.text,
                .choices = {{question.yes, answer(true)}, {question.no, answer(false)}},
                // A question that can be cancelled warns of a loss.
                .highlighted = question.no == cancel_label ? 1U : 0U};
  if (!question.later.empty()) prompt.choices.push_back({question.later});
  session.prompts.push_back(std::move(prompt));
}

void on_notice(Session& session, const AreaRead& read) {
  std::map<uint64_t, CellsReply>& awaiting = session.awaiting_cells;
  const auto answered = awaiting.extract(read.ticket);
  // Answers come in order, so the earlier requests have failed.
  awaiting.erase(awaiting.begin(), awaiting.lower_bound(read.ticket));
  if (answered) answered.mapped()(session, read);
}

void on_notice(Session& session, const Opened& opened) {
  begin_document(session);
  remember_file(session.settings, opened.path);
}

void on_notice(Session& session, const Saved& saved) {
  toast(session, Severity::info, "Saved " + saved.path);
  if (saves_a_pattern(saved.path)) remember_file(session.settings, saved.path);
}

}  // namespace

std::string document_name(const Session& session) {
  // It goes in the title. Wayland ends a program for a message of 4 KiB, and X11 for one of 16 MiB.
  constexpr size_t longest = 200;
  const std::shared_ptr<const Description>& description = session.status->description;
  if (description && !description->name.empty()) return ui::legible(description->name, longest);
  const std::filesystem::path file = session.status->file.path;
  return file.empty() ? "Untitled" : ui::legible(file.filename().string(), longest);
}

std::string suggested_name(const Session& session, std::string_view extension) {
  std::filesystem::path name = std::filesystem::path(session.status->file.path).filename();
  if (name.empty() || name == "-") name = "untitled";
  const std::string text = name;
  return text.substr(0, text.size() - full_extension(text).size()).append(extension);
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

void save(Session& session) { save_and_maybe_quit(session, /*then_quit=*/false); }

void save_as(Session& session) { choose_and_save(session, /*then_quit=*/false); }

void request_quit(Session& session) {
  session.quitting = std::ranges::count(session.prompts, quit_title, &Prompt::title) == 0;
}

void carry_on_quitting(Session& session, uint64_t last_command_posted) {
  if (!session.quitting || !session.commands.empty()) return;
  const Status& status = *session.status;
  if (status.commands_done < last_command_posted) {
    if (status.busy && status.busy->activity != Activity::saving) session.post(command::Cancel{});
    return;
  }
  session.recording.reset();
  if (session.picture_path || session.filming || session.captures_unwritten) return;
  session.quitting = false;
  if (session.search && !session.search->lets_quit(session)) return;
  if (status.unsaved_boards.empty()) {
    session.quit = true;
  } else {
    ask_about_unsaved_edits(session);
  }
}

void receive(Session& session, const Notice& notice) {
  attempt(session, [&] { std::visit([&](const auto& one) { on_notice(session, one); }, notice); });
}

}  // namespace warplife
