// The files in a zip, tar, 7z or rar archive, as streams: nothing is extracted to the disk.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/formats/lines.hpp"

namespace warplife::formats {

// The names of its regular files, as they are stored. None if this is not an archive.
std::optional<std::vector<std::string>> list_archive(const std::filesystem::path& path);

// The bytes of the file at this index of that list.
ByteSource open_archived(const std::filesystem::path& path, size_t index);

// Undoes xz, bzip2, zstd and the like, and passes other bytes on. Throws Error for an archive.
ByteSource decompressed(ByteSource source);

// A stored name as UTF-8 that can be shown and typed: other bytes are spelled as in %E9, and
// control characters as '?'.
std::string legible(std::string_view name);

}  // namespace warplife::formats
