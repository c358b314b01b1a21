#include "app/session/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "app/ui/unicode.hpp"
#include "core/base/digits.hpp"
#include "core/base/error.hpp"
#include "core/base/units.hpp"
#include "core/life/rules/text.hpp"
#include "core/life/states.hpp"
#include "core/simulation/next_board.hpp"

namespace warplife {
namespace {

bool starts_with_name(const Session& session, std::string_view message) {
  const size_t end = message.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  if (end == 0 || end == message.npos || message[end] != ' ') return true;  // It is no plain word.
  const std::string_view word = message.substr(0, end);
  const auto is_named = [&](const EngineStatus& engine) { return engine.info->name == word; };
  if (word == "warplife" || word == "nvcc") return true;
  if (session.status && std::ranges::any_of(session.status->engines, is_named)) return true;

  // Only the disk can tell that the word is part of a path with spaces, as in "my gun.rle: …".
  constexpr size_t longest_name = 255;
  std::error_code ignored;
  for (size_t stop = end; stop <= longest_name; stop = message.find_first_of(" :/", stop + 1)) {
    if (stop > end && std::filesystem::exists(message.substr(0, stop), ignored)) return true;
  }
  return false;
}

bool brings_a_board(const Command& command) {
  using namespace command;
  return std::holds_alternative<OpenFile>(command) ||
         std::holds_alternative<OpenPattern>(command) ||
         std::holds_alternative<NewBoard>(command) || std::holds_alternative<RandomFill>(command) ||
         std::holds_alternative<Clear>(command);
}

}  // namespace

std::string as_sentence(const Session& session, std::string message) {
  if (!starts_with_name(session, message)) message[0] = static_cast<char>(message[0] - 'a' + 'A');
  return message;
}

void Asked::note(const Command& command) {
  using namespace command;
  const auto* selection = std::get_if<SelectEngine>(&command);
  if (std::holds_alternative<Run>(command)) {
    running = true;
  } else if (std::holds_alternative<Pause>(command) || std::holds_alternative<Step>(command)) {
    running = false;
  } else if (const auto* change = std::get_if<SetSpeed>(&command)) {
    speed = change->generations_per_second;
  } else if (selection != nullptr && !selection->name.empty()) {
    engine = selection->name;
  } else {
    more = true;
  }
}

void Session::post(Command command) {
  asked.note(command);
  // Now, and not when the board arrives: a refusal that comes with it has yet to be read.
  if (brings_a_board(command)) {
    std::erase_if(toasts,
                  [](const ShownToast& shown) { return shown.toast.severity == Severity::error; });
  }
  if (auto* apply = std::get_if<command::Apply>(&command)) apply->board = status->board;
  if (std::optional<Command> news = tell_selection(editor)) commands.push_back(std::move(*news));
  commands.push_back(std::move(command));
}

void post_any(Session& session, std::optional<Command> command) {
  if (command) session.post(std::move(*command));
}

void toast(Session& session, Severity severity, std::string text) {
  constexpr size_t most_toasts = 5;
  constexpr size_t most_bytes = 600;
  text = as_sentence(session, std::move(text));
  log_line(text);
  text = ui::abridged(text, most_bytes);
  std::erase_if(session.toasts, [&](const ShownToast& shown) { return shown.toast.text == text; });
  if (session.toasts.size() == most_toasts) session.toasts.erase(session.toasts.begin());
  const double reading_time = static_cast<double>(text.size()) / 20;
  session.toasts.push_back(
      {{severity, std::move(text)}, reading_time + (severity == Severity::info ? 2 : 7)});
}

void attempt(Session& session, const std::function<void()>& action) {
  try {
    action();
  } catch (const std::bad_alloc&) {
    toast(session, Severity::error, "There is not enough memory for that.");
  } catch (const std::exception& error) {
    toast(session, Severity::error, error.what());
  }
}

void start_paste(Session& session, const Pattern& pattern) {
  if (pattern.cells.frame().empty()) {
    toast(session, Severity::info, "There are no cells to paste.");
    return;
  }
  const Rule& rule = session.status->spec.rule;
  session.editor.paste =
      std::make_shared<const Cells>(converted(pattern.cells, pattern.rule.value_or(rule), rule));
  session.editor.paste_offset = {};
  if (pattern.rule && *pattern.rule != rule) {
    const std::optional<std::string> loss =
        loss_of_states(pattern.cells, *session.editor.paste, *pattern.rule);
    toast(session, Severity::warning,
          fmt::format("This pattern is for {}. The board keeps its rule, {}.{}",
                      to_string(*pattern.rule), to_string(rule), loss ? " " + *loss : ""));
  }
}

void paste_at(Session& session, const Place& pointer) {
  session.post(land_paste(session.editor, pointer));
  const Status& status = *session.status;
  if (status.spec.edges == Edges::open) return;
  const Cells paste = floating(session.editor, pointer)->placed();
  const Int all = paste.population();
  const Int lost = all - paste.crop(limits_of(status.spec)).population();
  if (lost == 0) return;
  toast(
      session, Severity::warning,
      fmt::format("The paste was cropped to the {} board, which left out {} of its {} live cells. "
                  "A larger board or open edges would hold it.",
                  format_size(status.spec.size), short_number(lost), short_number(all)));
}

Panel& find_panel(Session& session, std::string_view title) {
  for (Panel& panel : session.panels) {
    if (panel.title == title) return panel;
  }
  throw Error("there is no panel named " + std::string(title));
}

void open_panel(Session& session, Panel& panel) {
  panel.open = panel.raised = true;
  if (panel.starts && !session.status->busy) session.post(*panel.starts);
}

Place focus(const Session& session) {
  return session.pointer.value_or(session.navigation.camera().centre.cell);
}

std::string describe(const ViewPath& path) {
  if (path.interop) return "CUDA-OpenGL interop";
  return path.why_not.empty() ? "copied from the CPU engine"
                              : "copied through the host: " + path.why_not;
}

void log_line(std::string_view line) {
  static const bool wanted = std::getenv("WARPLIFE_LOG") != nullptr;
  if (wanted) std::fprintf(stderr, "%.*s\n", static_cast<int>(line.size()), line.data());
}

}  // namespace warplife
