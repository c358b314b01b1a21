#include "app/window/identifier.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/objects/wording.hpp"

namespace warplife {
namespace {

template <typename... Kinds>
bool has_any(const std::vector<Command>& commands) {
  return std::ranges::any_of(commands, is_any<Kinds...>);
}

bool edits(const Session& session) {
  using namespace command;
  return has_any<Apply, Undo, Redo, Reshape, GoToUnsaved>(session.commands);
}

// A read interrupts the engine, so one whose generations are slow is left alone.
bool may_point(const Session& session) {
  constexpr double least_zoom = 2;
  constexpr double least_pace = 20;
  const Status& status = *session.status;
  return session.settings.names && session.pointer && !session.editor.gesture &&
         !session.editor.paste && !status.busy && session.navigation.camera().zoom >= least_zoom &&
         (!status.running ||
          status.generations_per_second >= std::min(least_pace, status.speed / 2));
}

}  // namespace

void Identifier::serve(Session& session, bool caught_up) {
  attempt(session, [&] { serve_identification(session, caught_up); });
  attempt(session, [&] { serve_pointing(session, caught_up); });
}

void Identifier::start(const Identification& question) {
  headway_ = {};
  identifying_.emplace(wake_, [this, pattern = *question.pattern,
                               effort = question.effort](const std::stop_token& stop) {
    return objects::identify(pattern, {.budget = objects::budget_for(pattern.cells, effort),
                                       .stop = stop,
                                       .report = [this](const objects::Headway& headway) {
                                         const std::scoped_lock lock(mutex_);
                                         headway_ = headway;
                                       }});
  });
}

void Identifier::serve_identification(Session& session, bool caught_up) {
  std::shared_ptr<Identification>& current = session.identifying->current;
  // A read that failed has said why in a toast.
  const bool unread = current && !current->pattern && !current->identity;
  if (unread && caught_up && session.commands.empty()) current.reset();
  if (current && !find_panel(session, identify_title).open) current.reset();
  if (current && current->pattern) {
    const bool resets = has_any<command::Reset>(session.commands);
    if (resets) current->next_change_at.reset();
    const bool undoes_edits =
        resets && current->pattern->generation != session.status->history.first;
    current->edited |= edits(session) || undoes_edits;
  }

  if (identifying_ && question_ != current) {
    identifying_->stop();
    if (!identifying_->done()) return;
    identifying_.reset();
    log_line("Identify was cancelled");
  }
  if (!identifying_) question_.reset();
  if (!current || !current->pattern || current->identity) return;
  if (!identifying_) {
    log_line("Identifying");
    question_ = current;
    return start(*current);
  }
  if (!identifying_->done()) {
    const std::scoped_lock lock(mutex_);
    current->headway = headway_;
    return;
  }
  current.reset();  // For good, if it failed.
  question_->identity = finish(identifying_);
  current = question_;
  session.frame_wanted = true;
  log_line("Identified: " + objects::summary(*current->identity));
}

void Identifier::serve_pointing(Session& session, bool caught_up) {
  Identifying& state = *session.identifying;
  const Status& status = *session.status;
  if (edits(session) || has_any<command::Reset>(session.commands) || !may_point(session)) {
    pointing_.reset();
    aim_.reset();
    answered_.reset();
    reading_ = false;
    state.around_pointer.reset();
    state.pointed.reset();
    return;
  }
  // Far out, a cell is too small to aim at.
  const int64_t slack = session.navigation.camera().zoom < 6 ? 1 : 0;
  if (reading_ && state.around_pointer) {
    pointing_.emplace(wake_, [around = *state.around_pointer, cell = aim_->cell,
                              slack](const std::stop_token& stop) {
      if (!around.cells.frame().contains(cell)) return std::optional<objects::Pointed>();
      return objects::object_at(around, cell, slack, stop);
    });
  }
  if (state.around_pointer || caught_up) reading_ = false;
  state.around_pointer.reset();
  if (pointing_ && pointing_->done()) {
    answered_ = std::exchange(aim_, {});
    const std::optional<objects::Pointed> before = std::exchange(state.pointed, finish(pointing_));
    session.frame_wanted = true;
    if (state.pointed && (!before || before->object.picture != state.pointed->object.picture)) {
      log_line("Pointing at " + objects::label(state.pointed->object));
    }
  }
  if (state.pointed && !state.pointed->box.grown(slack).contains(*session.pointer)) {
    state.pointed.reset();
  }
  if (reading_ || pointing_) return;

  aim_ = {*session.pointer, status.generation, status.board};
  const Box area = intersection(box_at(aim_->cell, {1, 1}).grown(objects::pointing_radius),
                                limits_of(status.spec));
  if (aim_ == answered_ || !area.contains(aim_->cell)) return aim_.reset();
  if (!caught_up || !session.commands.empty() || clock_now() < next_read_) return;
  next_read_ = clock_now() + Seconds(status.running ? 0.25 : 0);
  reading_ = true;
  session.ask_for_cells(command::ReadArea{area}, [](Session& later, const AreaRead& read) {
    later.identifying->around_pointer = read.pattern;
  });
}

}  // namespace warplife
