#include "app/session/clipboard.hpp"

#include <imgui.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/formats/formats.hpp"

namespace warplife {
namespace {

// Other tickets are the numbers of gestures, which start at 1.
constexpr uint64_t clipboard_ticket = 0;

// As text, this many cells take about half a second to write.
constexpr double most_copied_cells = 1 << 26;

double cells_in(Rect area) { return static_cast<double>(area.width) * area.height; }

std::string_view clipboard_text() {
  const char* text = ImGui::GetClipboardText();
  if (text == nullptr || *text == 0) throw Error("The clipboard holds no text.");
  return text;
}

Pattern parse_clipboard(Session& session, std::string_view text, const ReadOptions& options) {
  try {
    LoadedPattern loaded = parse_pattern(text, options);
    for (const std::string& warning : loaded.warnings) toast(session, Severity::warning, warning);
    return std::move(loaded.pattern);
  } catch (const Error& error) {
    throw Error(std::string("The clipboard cannot be used: ") + error.what());
  }
}

}  // namespace

void open_clipboard(Session& session) {
  session.post(command::OpenPattern{parse_clipboard(session, clipboard_text(), {})});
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

void take_cells(Session& session, const AreaRead& read) {
  std::optional<Gesture>& gesture = session.editor.gesture;
  if (read.ticket == clipboard_ticket) {
    Pattern pattern{.cells = read.pattern.cells, .positioned = false, .rule = read.pattern.rule};
    session.copied = Copied{to_rle(pattern), std::move(pattern)};
    ImGui::SetClipboardText(session.copied->text.c_str());
  } else if (gesture && gesture->number == read.ticket) {
    gesture->carried = std::make_shared<const Bitmap>(read.pattern.cells);
  }
}

}  // namespace warplife
