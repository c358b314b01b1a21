#include "app/session/clipboard.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <random>

#include "core/base/error.hpp"
#include "core/formats/formats.hpp"

namespace warplife {
namespace {

// A board or tiles are copied cell by cell, and this many take about half a second to write as
// text.
constexpr int64_t most_cells = 1 << 26;

// GLFW hands the text to X11 in one request, and a request of 16 MiB ends the program.
constexpr size_t most_shared_bytes = size_t{15} << 20;

// A larger copy leaves this on the clipboard, so that a later copy elsewhere still replaces it.
constexpr std::string_view stand_in_start =
    "(Cells that only the warplife window they came from can paste: ";

constexpr std::string_view refusal_start = "The clipboard cannot be used: ";

bool is_last_copy(const Session& session, std::string_view text) {
  return session.copied && session.copied->text == text;
}

// RLE, which every program reads, or else macrocell, which Golly does. None if both are too long.
std::optional<std::string> shared_text(const Pattern& pattern) {
  if (rle_bytes(pattern.cells) <= most_shared_bytes) {
    if (std::string text = to_rle(pattern); text.size() <= most_shared_bytes) return text;
  }
  if (pattern.cells.bytes() <= most_shared_bytes) {
    if (std::string text = to_macrocell(pattern); text.size() <= most_shared_bytes) return text;
  }
  return std::nullopt;
}

void put_on_clipboard(Session& session, const AreaRead& read) {
  Pattern pattern{.cells = read.pattern.cells,
                  .positioned = false,
                  .rule = read.pattern.rule,
                  .generation = read.pattern.generation};
  std::optional<std::string> text = shared_text(pattern);
  if (!text) {
    text = fmt::format("{}{:x})", stand_in_start, std::random_device()());
    toast(session, Severity::info,
          "This copy is too large for other programs, so it pastes only in this window. To take "
          "it elsewhere, save it to a file.");
  }
  ImGui::SetClipboardText(text->c_str());
  session.copied = Copied{std::move(*text), std::move(pattern)};
}

Pattern parse_clipboard(Session& session, std::string_view text, const ReadOptions& options) {
  if (text.starts_with(stand_in_start)) {
    if (is_last_copy(session, text)) return session.copied->pattern;
    throw Error("That copy was too large to leave its window. Save it to a file there instead.");
  }
  try {
    LoadedPattern loaded = parse_pattern(text, options);
    for (const std::string& warning : loaded.warnings) toast(session, Severity::warning, warning);
    return std::move(loaded.pattern);
  } catch (const Error& error) {
    throw Error(std::string(refusal_start) + error.what());
  }
}

}  // namespace

void open_clipboard(Session& session) {
  session.clipboard_request = [](Session& later, const std::string& text) {
    later.post(command::OpenPattern{parse_clipboard(later, text, {})});
  };
}

void copy_selection(Session& session) {
  const Box& area = *session.editor.selection;
  const Status& status = *session.status;
  if (std::min<Int>(cells_to_read(status, area), 4 * status.extent.population) > most_cells) {
    throw Error(
        "The selection is too large for the clipboard. Save the pattern to a file instead.");
  }
  session.ask_for_cells(command::ReadArea{area}, put_on_clipboard);
}

void paste_clipboard(Session& session) {
  std::erase_if(session.toasts, [](const ShownToast& shown) {
    return shown.toast.text.starts_with(refusal_start);
  });
  session.clipboard_request = [](Session& later, const std::string& text) {
    if (is_last_copy(later, text)) {
      start_paste(later, later.copied->pattern);
    } else {
      start_paste(later, parse_clipboard(
                             later, text,
                             {.ignore_grid = true, .states = later.status->spec.rule.states()}));
    }
  };
}

void request_carried_cells(Session& session) {
  const Gesture& gesture = *session.editor.gesture;
  if (cells_to_read(*session.status, *gesture.drag.selection) > most_cells) return;
  const auto carry = [number = gesture.number](Session& later, const AreaRead& read) {
    std::optional<Gesture>& now = later.editor.gesture;
    if (now && now->number == number)
      now->carried = std::make_shared<const Cells>(read.pattern.cells);
  };
  session.ask_for_cells(command::ReadArea{*gesture.drag.selection}, carry);
}

}  // namespace warplife
