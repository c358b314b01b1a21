#include "core/simulation/losses.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <map>

#include "core/base/digits.hpp"
#include "core/base/units.hpp"

namespace warplife {
namespace {

// What a question's button says for a change that the history knows by this name.
std::string as_order(const Change& change, std::string_view name) {
  static const std::map<std::string_view, std::string> orders = {
      {"opening", "Open the pattern"},
      {"recovery", "Restore the work"},
      {"new board", "Start a new board"},
      {"random fill", "Start a new soup"},
      {"clearing", "Clear the board"},
      {"resize", "Resize the board"},
      {"change of edges", "Change the edges"},
      {"change of rule", "Change the rule"},
      {"drawing", "Place the cells"},
      {"erasing", "Erase the cells"},
      {"fill", "Fill at random"},
      {"delete", "Delete the cells"},
      {"invert", "Invert the cells"},
      {"move", "Move the cells"},
      {"rotation", "Rotate the cells"},
      {"flip", "Flip the cells"},
      {"advance", "Advance the cells"},
      {"advance outside", "Advance outside"},
      {"clearing outside", "Clear outside"}};
  const auto* restart = std::get_if<Restart>(&change);
  if (name == "opening" && !restart->path.empty()) {
    return "Open " + std::filesystem::path(restart->path).filename().string();
  }
  const auto order = orders.find(name);
  return order != orders.end() ? order->second : fmt::format("Make the {}", name);
}

// The unsaved edits that a change made now would drop, in words.
std::optional<std::string> unsaved_ahead(const Timeline& timeline, const SavedFiles& saved) {
  for (const BoardTip& tip : timeline.tips()) {
    if (tip.moment.changes <= timeline.now().changes || !saved.lack(tip)) continue;
    if (tip.boards_back < 0) return "a later board with unsaved edits";
    if (!saved.lack_edits(tip)) continue;
    return fmt::format("the unsaved edits made further on, up to generation {}",
                       short_number(timeline.history().entry(tip.moment.changes - 1).generation));
  }
  return std::nullopt;
}

// Whether Redo leads on from there to edits that no file holds.
bool has_unsaved_edits_undone(const History& history, const SavedFiles& saved,
                              const Moment& place) {
  for (int64_t changes = place.changes + 1; changes <= history.end(); ++changes) {
    const Lineage& lineage = history.lineage(changes);
    const bool ends_board =
        changes == history.end() || history.lineage(changes + 1).board != lineage.board;
    if (ends_board && saved.lack_edits({.lineage = lineage})) return true;
  }
  return false;
}

}  // namespace

std::optional<Question> question_before(const Timeline& timeline, const SavedFiles& saved,
                                        const Change& change, std::string_view name) {
  std::vector<std::string> risks;
  if (std::holds_alternative<BoardSpec>(change)) {
    if (const std::optional<std::string> edits = unsaved_ahead(timeline, saved)) {
      risks.push_back(
          fmt::format("A {} here drops {}. Undo cannot bring that back.", name, *edits));
    }
  }
  const History& history = timeline.history();
  if (!history.could_undo(timeline.place_for(change), change)) {
    risks.push_back(fmt::format("This may be impossible to undo: the history has a budget of {}.",
                                format_bytes(history.budget())));
  }
  if (risks.empty()) return std::nullopt;
  const std::string order = as_order(change, name);
  return Question{.text = fmt::format("{}", fmt::join(risks, " ")),
                  .yes = order,
                  .no = "Cancel",
                  .title = order + "?"};
}

std::optional<std::string> loss_by(const Timeline& timeline, const SavedFiles& saved,
                                   const Change& change, bool browsing) {
  if (std::holds_alternative<Edit>(change)) {
    const std::optional<std::string> edits = unsaved_ahead(timeline, saved);
    if (edits) return fmt::format("Editing the past has dropped {}.", *edits);
  }
  if (!std::holds_alternative<Restart>(change)) return std::nullopt;
  const Moment place = timeline.place_for(change);
  for (const BoardTip& tip : timeline.tips()) {
    if (tip.moment.changes > place.changes && saved.lack(tip)) {
      return "The new board has dropped a later board with unsaved edits.";
    }
  }
  // Browsing looks like no change, so nobody expects it to end Redo.
  if (browsing && has_unsaved_edits_undone(timeline.history(), saved, place)) {
    return "Opening a pattern has dropped the unsaved edits that Undo took back.";
  }
  return std::nullopt;
}

}  // namespace warplife
