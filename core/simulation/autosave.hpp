// Keeps unsaved work on disk, writing it on another thread.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "core/clock.hpp"
#include "core/simulation/job.hpp"
#include "core/simulation/outbox.hpp"
#include "core/simulation/recovery_file.hpp"
#include "core/simulation/timeline.hpp"

namespace warplife {

class Autosave {
 public:
  Autosave(std::optional<std::filesystem::path> directory, Outbox& outbox, Poke poke);
  ~Autosave();  // Removes the file, unless an exception is what ends the program.
  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;

  // `live` is from the latest census, which may lag. True if the state changed.
  bool tend(const Timeline& timeline, bool unsaved, Rect live);
  Instant next_due() const { return next_due_; }
  AutosaveState state() const { return state_; }

  // Takes over the folder that the board was just recovered from.
  void adopt(std::shared_ptr<RecoveryFolder> folder);

  // Lets go of the file, so that the next start offers it back.
  void leave();

 private:
  struct Version {
    uint64_t serial = 0;
    Moment moment;

    bool operator==(const Version&) const = default;
  };

  void collect();
  void discard();
  void write(const World& world, Version version);
  AutosaveState next_state(const Timeline& timeline, bool unsaved, Rect live);

  std::optional<std::filesystem::path> directory_;
  Outbox& outbox_;
  Poke poke_;
  AutosaveState state_ = AutosaveState::off;
  std::shared_ptr<RecoveryFolder> folder_;
  std::optional<Version> started_;
  std::optional<Version> written_;
  bool failed_ = false;
  Instant began_;
  Instant rested_;
  Instant next_due_ = never;
  std::optional<Job<bool>> writing_;
};

}  // namespace warplife
