// What the window remembers between runs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/int.hpp"

namespace warplife {

// What a running board does once it has died, frozen or begun to repeat.
enum class AtEnd { carry_on, pause, next_soup };

struct Settings {
  size_t palette = 0;  // In render::palettes.
  bool grid = true;
  bool hexagons = true;  // For hexagonal rules.
  bool trails = true;
  bool inset = true;
  bool names = true;  // Of the object under the pointer.
  bool sidebar = true;
  bool welcomed = false;
  AtEnd at_end = AtEnd::carry_on;
  Int step = 10;                          // Generations.
  std::vector<std::string> recent_files;  // Newest first.
  std::string library_folder;

  bool operator==(const Settings&) const = default;
};

void remember_file(Settings& settings, const std::filesystem::path& file);

struct LoadedSettings {
  Settings settings;
  std::optional<std::string> warning;
};

// A missing file gives the defaults. So does a damaged one, which is set aside with a warning.
LoadedSettings load_settings(const std::filesystem::path& file);

// Throws Error.
void save_settings(const Settings& settings, const std::filesystem::path& file);

}  // namespace warplife
