// The pattern files in a folder, and a first look at each. Both may wait for the disk, so keep them
// off the UI thread.
#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/formats/thumbnail.hpp"
#include "core/life/pattern.hpp"

namespace warplife {

struct FolderFile {
  std::filesystem::path path;  // Absolute.
  std::string section;         // Its folder, from the one listed: "Life/Guns", or "".
};

struct FolderListing {
  std::vector<FolderFile> files;  // By section, then by name, with numbers in their order.
  bool cut_short = false;         // The deepest folders were left out.
  int unreadable_folders = 0;
};

struct ListingLimits {
  size_t files = 5'000;
  size_t entries = 200'000;  // Of any kind.
};

// Those with a pattern's or an archive's extension, at any depth, but for hidden ones. No file is
// opened, and a folder is listed once however many links lead to it. Throws Error if the folder
// itself cannot be read.
FolderListing list_folder(const std::filesystem::path& folder, const std::stop_token& stop = {},
                          const ListingLimits& limits = {});

// Where Golly's own patterns are, if it is installed in one of the XDG data directories.
std::optional<std::filesystem::path> golly_collection();

struct Preview {
  Thumbnail thumbnail;
  Extent extent;
  std::string rule;
  std::string about;  // The start of its author and comments.
};

inline constexpr size_t most_previewed_bytes = size_t{16} << 20;  // Once decompressed.

// None if the file is over that limit, or after a stop request. Throws Error with the cause alone,
// if it would not open.
std::optional<Preview> preview_file(const std::filesystem::path& path, Size room,
                                    const std::stop_token& stop = {});

}  // namespace warplife
