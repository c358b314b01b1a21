// A census as `search --json` prints it and `--output` keeps it. docs/search.md has the fields.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/search/census.hpp"

namespace warplife::search {

std::string census_json(const Census& census, double soups_per_second);

// Atomically. Throws Error.
void save_census(const std::filesystem::path& path, const Census& census, double soups_per_second);

// None if there is no such file, or it is empty. Throws Error if it holds anything but a census.
std::optional<Census> load_census(const std::filesystem::path& path);

}  // namespace warplife::search
