// Unsaved work on disk. Each instance has a folder of its own, which it keeps locked. The system
// drops the lock however a process ends, so a folder that can be locked was left by a crash.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/life/pattern.hpp"

namespace warplife {

class RecoveryFolder {
 public:
  // A new one in `directory`. Throws Error.
  static std::shared_ptr<RecoveryFolder> create(const std::filesystem::path& directory);
  // Null if another instance has it.
  static std::shared_ptr<RecoveryFolder> claim(const std::filesystem::path& folder);

  ~RecoveryFolder();  // Only unlocks it.
  RecoveryFolder(const RecoveryFolder&) = delete;
  RecoveryFolder& operator=(const RecoveryFolder&) = delete;

  std::filesystem::path file() const { return path_ / "board.rle.gz"; }
  std::filesystem::path tree_file() const { return path_ / "board.mc.gz"; }
  void write(Pattern pattern) const;
  // The file that the board was opened from or saved to. Empty if none is known.
  std::string board_path() const;
  void write_board_path(const std::string& path) const;
  void discard() const;

 private:
  RecoveryFolder(std::filesystem::path path, int lock) : path_(std::move(path)), lock_(lock) {}

  std::filesystem::path path_;
  int lock_;
};

struct AbandonedWork {
  std::shared_ptr<RecoveryFolder> folder;
  Pattern pattern;
  std::string path;  // See RecoveryFolder::board_path.
  std::chrono::system_clock::time_point written;
};

struct Leftovers {
  std::vector<AbandonedWork> work;  // The latest first.
  std::vector<std::string> warnings;
};

// Claims what crashed instances left. A damaged file is set aside, and one from a later version is
// left alone, each with a warning.
Leftovers find_leftovers(const std::filesystem::path& directory);

}  // namespace warplife
