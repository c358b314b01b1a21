// The files in a zip, tar, 7z or rar archive, as streams: nothing is extracted to the disk.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/formats/lines.hpp"

namespace warplife::formats {

// The names of its regular files. None if this is not an archive.
std::optional<std::vector<std::string>> list_archive(const std::filesystem::path& path);

// The bytes of the file at this index of that list.
ByteSource open_archived(const std::filesystem::path& path, size_t index);

}  // namespace warplife::formats
