// From the name that a user gives to the bytes of one pattern.
#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/formats/lines.hpp"
#include "core/life/rules/text.hpp"

namespace warplife::formats {

struct Source {
  ByteSource bytes;    // Decompressed.
  std::string member;  // The file that was picked from an archive, if the name left that open.
  std::vector<std::string> warnings;
  RuleSearch rules;  // In its archive, and in its folder.
};

// Whether a file of this name is surely meant as a pattern, or as an archive of one.
bool has_pattern_name(const std::string& name);

// All of the bytes. None if there are too many, or after a stop request.
std::optional<std::string> text_of(const ByteSource& source, size_t most_bytes,
                                   const std::stop_token& stop = {});

// Takes a file, "-", an archive that holds one pattern, or ARCHIVE/NAME. Throws Error with a list
// for an archive of several.
Source open_source(const std::filesystem::path& path);

}  // namespace warplife::formats
