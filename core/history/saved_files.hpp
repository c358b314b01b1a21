// What each file that was saved holds now, and so which boards have edits that no file holds.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "core/history/timeline.hpp"

namespace warplife {

class SavedFiles {
 public:
  struct Contents {
    Lineage lineage;
    uint64_t typed_revision = 0;  // The lineage's own goes on changing.
  };

  // The file becomes that board's, and no longer holds what was saved to it before.
  void record(const std::string& path, const Contents& saved);

  bool lack(const BoardTip& tip) const { return lack_edits(tip) || lack_description(tip); }
  bool lack_edits(const BoardTip& tip) const;

 private:
  bool lack_description(const BoardTip& tip) const;

  std::map<std::filesystem::path, Contents> contents_;
};

}  // namespace warplife
