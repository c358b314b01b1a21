#include "app/session/ending.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/session/fills.hpp"
#include "app/ui/generations.hpp"
#include "core/base/digits.hpp"

namespace warplife {
namespace {

constexpr Seconds time_to_read{1};

// Why no soup may take this board's place unasked.
std::optional<std::string_view> reason_to_stay(const Status& status) {
  if (!status.untouched_soup || status.unsaved || !status.file.path.empty()) {
    return "this board is not an untouched soup";
  }
  if (!status.history.redo.empty()) return "that would end Redo";
  // Enough new boards would push an earlier one out of the history.
  const bool crowded = status.history.bytes > status.history.budget / 2;
  const auto at_risk = [&](const UnsavedBoard& board) { return crowded || board.boards_back <= 0; };
  if (std::ranges::any_of(status.unsaved_boards, at_risk)) return "another board has unsaved edits";
  return std::nullopt;
}

bool in_the_midst_of_something(const Session& session) {
  return session.editor.gesture || session.editor.paste || !session.prompts.empty() ||
         session.file_request || session.status->busy || session.quitting;
}

}  // namespace

std::string ending_text(const Ending& ending) {
  const std::string generation = "generation " + ui::generation_text(ending.since);
  if (ending.died && !ending.ships)
    return fmt::format("Died {} {}", ending.exact ? "at" : "by", generation);
  const std::string state = ending.died          ? "Only ships"
                            : ending.period == 1 ? "Frozen"
                                                 : "Period " + short_number(ending.period);
  const std::string_view ships = ending.ships && !ending.died ? ", but for ships," : "";
  return fmt::format("{}{} {} {}", state, ships, ending.exact ? "since" : "by", generation);
}

bool has_exact_ending(const Session& session) {
  return session.status->ending && session.status->ending->exact;
}

void go_to_ending(Session& session) { session.post(command::GoTo{session.status->ending->since}); }

void act_on_ending(Session& session, Instant now) {
  const Status& status = *session.status;
  std::optional<SeenEnding>& seen = session.seen_ending;
  if (seen && (seen->board != status.board || status.generation < seen->since)) seen.reset();
  if (!status.ending || status.ending_pending || in_the_midst_of_something(session)) return;
  const Ending& ending = *status.ending;
  const bool is_new = !seen || seen->since != ending.since;
  if (is_new) seen = SeenEnding{status.board, ending.since, never};
  // It has a time only while the board is waiting to give way.
  const Instant waiting_since = std::exchange(seen->at, never);
  const AtEnd wanted = session.settings.at_end;
  if (!status.running || wanted == AtEnd::carry_on) return;

  const std::optional<std::string_view> reason = reason_to_stay(status);
  if (wanted == AtEnd::next_soup && !reason) {
    seen->at = std::min(waiting_since, now);
    if (now - seen->at >= time_to_read) fill_board(session, session.editor.soup.seed + 1);
  } else if (is_new || waiting_since != never) {
    session.post(ending.exact ? Command(command::GoTo{ending.since}) : command::Pause{});
    const std::string why =
        wanted == AtEnd::next_soup ? fmt::format(" No new soup was started: {}.", *reason) : "";
    toast(session, Severity::info, fmt::format("Paused. {}.{}", ending_text(ending), why));
  }
}

}  // namespace warplife
