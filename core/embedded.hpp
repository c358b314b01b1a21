// Files built into the program: assets/, shaders/, the engines' sources, and fonts/.
#pragma once

#include <span>
#include <string_view>

namespace warplife {

struct EmbeddedFile {
  std::string_view path;      // From the project's root.
  std::string_view contents;  // A NUL follows it, as one follows the path.
};

std::span<const EmbeddedFile> embedded_files();

// Throws Error if there is no such file.
std::string_view embedded_file(std::string_view path);

}  // namespace warplife
