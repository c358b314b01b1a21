// Where warplife keeps its own files, by the XDG Base Directory Specification.
#pragma once

#include <filesystem>
#include <optional>

namespace warplife {

// $XDG_CONFIG_HOME/warplife and $XDG_STATE_HOME/warplife, or their defaults under $HOME; none if
// that is unset too. They may not exist yet.
std::optional<std::filesystem::path> config_directory();
std::optional<std::filesystem::path> state_directory();

// Renames a damaged file to NAME.damaged (or NAME.damaged-2, and so on) and returns the new path.
// Throws Error if it cannot.
std::filesystem::path set_aside(const std::filesystem::path& file);

}  // namespace warplife
