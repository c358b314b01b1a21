#include "core/simulation/autosave.hpp"

#include <fmt/format.h>

#include <exception>

#include "core/error.hpp"

namespace warplife {
namespace {

constexpr Seconds after_an_edit{0.5};
constexpr Seconds while_only_running{10};
constexpr double share_of_one_core = 0.1;

bool too_large(Rect live) { return live.size().cells() > autosave_cell_limit; }

}  // namespace

Autosave::Autosave(std::optional<std::filesystem::path> directory, Outbox& outbox, Poke poke)
    : directory_(std::move(directory)), outbox_(outbox), poke_(std::move(poke)) {}

Autosave::~Autosave() {
  if (std::uncaught_exceptions() == 0) discard();
}

void Autosave::discard() {
  writing_.reset();
  if (folder_) folder_->discard();
  leave();
}

void Autosave::leave() {
  writing_.reset();
  folder_.reset();
  started_ = written_ = std::nullopt;
}

void Autosave::adopt(std::shared_ptr<RecoveryFolder> folder) {
  discard();
  folder_ = std::move(folder);
}

void Autosave::collect() {
  if (!writing_ || !writing_->done()) return;
  rested_ = began_ + (clock_now() - began_) / share_of_one_core;
  try {
    finish(writing_);
    written_ = started_;
    failed_ = false;
  } catch (const std::exception& error) {
    if (std::exchange(failed_, true)) return;
    outbox_.say(Severity::warning, fmt::format("Autosave failed: {}.", error.what()));
  }
}

void Autosave::write(const World& world, Version version) {
  began_ = clock_now();
  started_ = version;
  if (too_large(world.census().bounds)) return;
  // Only the job touches folder_ while it runs.
  writing_.emplace(poke_, [this, pattern = world.pattern()](const std::stop_token&) mutable {
    if (!folder_) folder_ = RecoveryFolder::create(*directory_);
    folder_->write(std::move(pattern));
    return true;
  });
}

AutosaveState Autosave::next_state(const Timeline& timeline, bool unsaved, Rect live) {
  collect();
  if (!unsaved && !writing_) discard();
  if (too_large(live)) return AutosaveState::too_large;
  if (!unsaved) return AutosaveState::nothing_unsaved;

  const Version version{timeline.lineage().serial, timeline.now()};
  if (!writing_ && started_ != version && !timeline.destination()) {
    const bool edited = !started_ || started_->serial != version.serial;
    const Instant due = std::max(rested_, began_ + (edited ? after_an_edit : while_only_running));
    if (clock_now() < due) {
      next_due_ = due;
    } else {
      write(timeline.world(), version);
    }
  }
  if (failed_) return AutosaveState::failed;
  return written_ && written_->serial == version.serial ? AutosaveState::written
                                                        : AutosaveState::pending;
}

bool Autosave::tend(const Timeline& timeline, bool unsaved, Rect live) {
  next_due_ = never;
  if (!directory_) return false;
  const AutosaveState state = next_state(timeline, unsaved, live);
  return std::exchange(state_, state) != state;
}

}  // namespace warplife
