#include "core/embedded.hpp"

#include <fmt/format.h>

#include "core/error.hpp"

namespace warplife {

std::string_view embedded_file(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return file.contents;
  }
  throw Error(fmt::format("{} is not built into this program", path));
}

}  // namespace warplife
