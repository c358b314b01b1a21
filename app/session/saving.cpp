#include "app/session/saving.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "app/session/documents.hpp"
#include "app/session/file_requests.hpp"
#include "app/ui/generations.hpp"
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

}  // namespace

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

}  // namespace warplife
