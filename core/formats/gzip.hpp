// Gzip goes through zlib, since libarchive does not verify its checksum.
#pragma once

#include <filesystem>

#include "core/base/atomic_file.hpp"
#include "core/formats/lines.hpp"

namespace warplife::formats {

// The bytes of a file, or of the standard input for "-", inflated if they are gzipped.
ByteSource open_inflated(const std::filesystem::path& path);

// The same for bytes that are known to be gzipped.
ByteSource inflated(ByteSource gzipped);

void write_gzipped(const ByteProducer& produce, const ByteSink& sink);

}  // namespace warplife::formats
