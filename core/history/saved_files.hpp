// What each file that was saved holds now, and so which boards have edits that no file holds.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "core/history/timeline.hpp"

namespace warplife {

class SavedFiles {
 public:
  // The file becomes that board's, and no longer holds what was saved to it before.
  void record(const std::string& path, const Lineage& saved);

  bool lack(const BoardTip& tip) const;

 private:
  std::map<std::filesystem::path, Lineage> contents_;
};

}  // namespace warplife
