#include "cpu/sources.hpp"

#include <algorithm>

namespace warplife {

EmbeddedFiles cpu_files();

std::vector<SourceFile> cpu::sources(std::initializer_list<std::string_view> prefixes) {
  std::vector<SourceFile> files;
  for (const std::string_view prefix : prefixes) {
    for (SourceFile& file : sources_at(cpu_files(), std::string("cpu/").append(prefix))) {
      if (std::ranges::count(files, file.path, &SourceFile::path) == 0) {
        files.push_back(std::move(file));
      }
    }
  }
  return files;
}

}  // namespace warplife
