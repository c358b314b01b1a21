// Keeps a recovery file for each board with unsaved edits, writing them on another thread.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "core/base/clock.hpp"
#include "core/base/job.hpp"
#include "core/base/say.hpp"
#include "core/history/checkpointer.hpp"
#include "core/history/recovery_file.hpp"
#include "core/history/saved_files.hpp"
#include "core/history/timeline.hpp"

namespace warplife {

class Autosave {
 public:
  Autosave(std::optional<std::filesystem::path> directory, Say say, Poke poke);
  ~Autosave();  // Removes the files, unless an exception is what ends the program.
  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;

  // `extent` is the latest count, which may lag. True if the state changed.
  bool tend(Timeline& timeline, const SavedFiles& saved, const Extent& extent);
  Instant next_due() const { return next_due_; }
  AutosaveState state() const { return state_; }

  // Call before the world leaves an edited board, or goes back on it. Its file is then written from
  // the checkpoint that this puts in the history.
  void keep_edits_at_hand(Timeline& timeline);

  // Takes over the folder that this board was just recovered from.
  void adopt(const Lineage& board, std::shared_ptr<RecoveryFolder> folder);

 private:
  // What running alone does not change.
  struct Work {
    uint64_t serial = 0;
    uint64_t typed_revision = 0;
    std::string path;

    bool operator==(const Work&) const = default;
  };

  struct Version {
    Work work;
    Int generation;

    bool operator==(const Version&) const = default;
  };

  struct File {
    // While it is being written, only the job touches this.
    std::shared_ptr<RecoveryFolder> folder;
    std::optional<Version> tried;
    std::optional<Work> written;
    bool needed = true;
    bool too_large = false;  // When it was last tried.
  };

  static Work work_of(const Lineage& board) {
    return {board.serial, board.typed->revision, board.file->path};
  }

  void collect();
  void release_files(const std::vector<BoardTip>& tips, const SavedFiles& saved);
  void write_if_due(const Timeline& timeline, const BoardTip& tip);
  AutosaveState next_state(const Timeline& timeline, const SavedFiles& saved, const Extent& extent);

  std::optional<std::filesystem::path> directory_;
  Say say_;
  Poke poke_;
  AutosaveState state_ = AutosaveState::off;
  std::map<uint64_t, File> files_;  // By Lineage::board.
  File* being_written_ = nullptr;
  bool failed_ = false;
  Instant began_;
  Instant rested_;
  Instant next_due_ = never;
  Checkpointer checkpointer_;
  std::optional<Job<std::optional<Work>>> writing_;  // None if the board was too large.
};

}  // namespace warplife
