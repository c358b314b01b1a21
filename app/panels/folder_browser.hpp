// A folder's patterns, listed and previewed on other threads. Nothing here waits for those, even
// at its end, so a dead disk or a slow file cannot stall the window.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/clock.hpp"
#include "core/base/job.hpp"
#include "core/formats/folder.hpp"

namespace warplife::panels {

class FolderBrowser {
 public:
  enum class State { waiting, reading, previewed, too_large, refused };

  struct Entry {
    FolderFile file;
    State state = State::waiting;
    Preview preview;
    std::string refusal;
  };

  // Sections that start with `first`, if that is given, come before the rest.
  FolderBrowser(const std::filesystem::path& folder, Size thumbnail_room, const std::string& first);
  ~FolderBrowser();
  FolderBrowser(const FolderBrowser&) = delete;
  FolderBrowser& operator=(const FolderBrowser&) = delete;

  // Collects what is finished. Returns whether that was the listing, or a refusal.
  bool collect();
  // Starts on the first few of these that are still waiting.
  void preview(std::span<const size_t> wanted);

  bool listing() const { return listing_.has_value(); }
  bool working() const;
  const std::vector<Entry>& entries() const { return entries_; }
  const std::string& remark() const { return remark_; }  // On what the listing lacks.

 private:
  struct Reader {
    std::optional<Job<std::optional<Preview>>> job;
    size_t entry = 0;
    Instant started;
  };

  void take_listing();

  Size thumbnail_room_;
  std::optional<Job<FolderListing>> listing_;
  std::array<Reader, 6> readers_;
  std::vector<Entry> entries_;
  std::string remark_;
};

}  // namespace warplife::panels
