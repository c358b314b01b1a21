// Files built into the program: each layer lists its own, through cmake/Embed.cmake.
#pragma once

#include <span>
#include <string_view>

namespace warplife {

struct EmbeddedFile {
  std::string_view path;      // From the project's root.
  std::string_view contents;  // A NUL follows it, as one follows the path.
};

using EmbeddedFiles = std::span<const EmbeddedFile>;

// Throws Error if there is no such file.
std::string_view embedded_file(EmbeddedFiles files, std::string_view path);

}  // namespace warplife
