// Where warplife keeps its own files, by the XDG Base Directory Specification.
#pragma once

#include <filesystem>
#include <optional>

namespace warplife {

// $XDG_CONFIG_HOME/warplife and $XDG_STATE_HOME/warplife, or their defaults under $HOME; none if
// that is unset too. They may not exist yet.
std::optional<std::filesystem::path> config_directory();
std::optional<std::filesystem::path> state_directory();
std::optional<std::filesystem::path> data_directory();  // Likewise, under $XDG_DATA_HOME.
std::optional<std::filesystem::path> home_directory();

// A folder, such as golly/Rules, in the first of the system's data directories that has it.
std::optional<std::filesystem::path> installed_directory(const std::filesystem::path& name);

// Renames a damaged file to NAME.damaged (or NAME.damaged-2, and so on) and returns the new path.
// Throws Error if it cannot.
std::filesystem::path set_aside(const std::filesystem::path& file);

}  // namespace warplife
