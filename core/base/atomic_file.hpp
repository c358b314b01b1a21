// Writing files so that a full disk or a kill leaves the old one whole.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace warplife {

using ByteSink = std::function<void(std::string_view)>;
using ByteProducer = std::function<void(const ByteSink&)>;

// Writes beside the file, flushes to the disk, then renames. A link is followed, permissions are
// kept, and a pipe or device is written in place. Throws Error.
void write_atomically(const std::filesystem::path& path, const ByteProducer& produce);
void write_atomically(const std::filesystem::path& path, std::string_view contents);

// For a process about to end: removes the drafts of the writes under way, and blocks those and any
// later ones for good.
void abandon_writes();

// Throws Error if write_atomically could not start.
void check_writable(const std::filesystem::path& path);

void write_standard_output(std::string_view bytes);

}  // namespace warplife
