#include "core/base/embedded.hpp"

#include <fmt/format.h>

#include "core/base/error.hpp"

namespace warplife {

std::string_view embedded_file(EmbeddedFiles files, std::string_view path) {
  for (const EmbeddedFile& file : files) {
    if (file.path == path) return file.contents;
  }
  throw Error(fmt::format("{} is not built into this program", path));
}

}  // namespace warplife
