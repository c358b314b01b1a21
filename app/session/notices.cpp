#include "app/session/notices.hpp"

#include "app/session/documents.hpp"
#include "core/formats/formats.hpp"

namespace warplife {
namespace {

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

void receive(Session& session, const Notice& notice) {
  attempt(session, [&] { std::visit([&](const auto& one) { on_notice(session, one); }, notice); });
}

}  // namespace warplife
