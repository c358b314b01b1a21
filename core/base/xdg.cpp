#include "core/base/xdg.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <sstream>

#include "core/base/error.hpp"

namespace warplife {
namespace {

namespace fs = std::filesystem;

// The specification says to ignore a value that is empty or relative.
std::optional<fs::path> absolute_path_in(const char* variable) {
  const char* value = std::getenv(variable);
  if (value == nullptr || value[0] != '/') return std::nullopt;
  return value;
}

std::optional<fs::path> directory(const char* variable, const char* under_home) {
  if (const auto base = absolute_path_in(variable)) return *base / "warplife";
  if (const auto home = absolute_path_in("HOME")) return *home / under_home / "warplife";
  return std::nullopt;
}

}  // namespace

std::optional<fs::path> config_directory() { return directory("XDG_CONFIG_HOME", ".config"); }
std::optional<fs::path> state_directory() { return directory("XDG_STATE_HOME", ".local/state"); }
std::optional<fs::path> data_directory() { return directory("XDG_DATA_HOME", ".local/share"); }
std::optional<fs::path> home_directory() { return absolute_path_in("HOME"); }

std::optional<fs::path> installed_directory(const fs::path& name) {
  const char* chosen = std::getenv("XDG_DATA_DIRS");
  std::istringstream folders(std::string(chosen != nullptr ? chosen : "") +
                             ":/usr/local/share:/usr/share");
  for (std::string folder; std::getline(folders, folder, ':');) {
    fs::path path = folder / name;
    std::error_code ignored;
    if (path.is_absolute() && fs::is_directory(path, ignored)) return path;
  }
  return std::nullopt;
}

fs::path set_aside(const fs::path& file) {
  std::error_code error;
  fs::path target = file.string() + ".damaged";
  for (int number = 2; fs::exists(target, error); ++number) {
    target = fmt::format("{}.damaged-{}", file.string(), number);
  }
  fs::rename(file, target, error);
  if (error) throw Error(fmt::format("cannot set {} aside: {}", file.string(), error.message()));
  return target;
}

}  // namespace warplife
