// Numbers from the files of /proc and /sys.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

namespace warplife {

// The number after the word `key`, or with no key, the one that the file starts with.
inline std::optional<uint64_t> kernel_figure(const std::filesystem::path& file,
                                             std::string_view key = "") {
  std::ifstream words(file);
  for (std::string word; word != key && words >> word;) {
  }
  uint64_t figure = 0;
  return words >> figure ? std::optional(figure) : std::nullopt;
}

}  // namespace warplife
