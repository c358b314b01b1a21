#include "core/base/cgroup.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>
#include <string>

#include "core/base/kernel_figures.hpp"

namespace warplife {
namespace {

namespace fs = std::filesystem;

struct MemoryFiles {
  const char* limit;
  const char* usage;
  std::array<const char*, 2> cache_keys;  // In memory.stat.
};

// Above memory.high a process is not killed, but slowed to a crawl.
constexpr auto memory_files = std::to_array<MemoryFiles>({
    {"memory.max", "memory.current", {"active_file", "inactive_file"}},
    {"memory.high", "memory.current", {"active_file", "inactive_file"}},
    {"memory.limit_in_bytes",
     "memory.usage_in_bytes",
     {"total_active_file", "total_inactive_file"}},
});

constexpr uint64_t no_limit = uint64_t{1} << 62;  // v1 writes a little under 2^63, and v2 "max".

bool lists_memory(const std::string& controllers) {
  return ("," + controllers + ",").find(",memory,") != std::string::npos;
}

// A line is NUMBER:CONTROLLERS:PATH, and v2's names no controllers.
std::optional<fs::path> own_group(const fs::path& process, bool v2) {
  std::ifstream lines(process / "cgroup");
  for (std::string number, controllers, path; std::getline(lines, number, ':') &&
                                              std::getline(lines, controllers, ':') &&
                                              std::getline(lines, path);) {
    if (v2 ? controllers.empty() : lists_memory(controllers)) return path;
  }
  return std::nullopt;
}

}  // namespace

std::vector<fs::path> memory_cgroups(const fs::path& process) {
  std::vector<fs::path> groups;
  std::ifstream mounts(process / "mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    std::istringstream words(line);
    std::string skipped;
    std::string root;
    std::string mount_point;
    std::string type;
    std::string options;
    words >> skipped >> skipped >> skipped >> root >> mount_point;
    while (words >> skipped && skipped != "-") {
    }
    words >> type >> skipped >> options;
    const bool v2 = type == "cgroup2";
    if (!v2 && !(type == "cgroup" && lists_memory(options))) continue;
    const std::optional<fs::path> own = own_group(process, v2);
    if (!own) continue;
    // A container mounts only its own branch, whose path is `root`.
    groups.emplace_back(mount_point);
    for (const fs::path& step : own->lexically_relative(root)) {
      if (step == "." || step == "..") break;
      groups.push_back(groups.back() / step);
    }
  }
  return groups;
}

std::optional<uint64_t> free_cgroup_bytes(const std::vector<fs::path>& groups) {
  uint64_t least = no_limit;
  for (const fs::path& group : groups) {
    for (const MemoryFiles& files : memory_files) {
      const uint64_t limit = kernel_figure(group / files.limit).value_or(no_limit);
      if (limit >= no_limit) continue;
      // Usage counts the page cache, which the kernel gives up on demand.
      uint64_t used = kernel_figure(group / files.usage).value_or(0);
      for (const char* key : files.cache_keys) {
        used -= std::min(used, kernel_figure(group / "memory.stat", key).value_or(0));
      }
      least = std::min(least, limit - std::min(limit, used));
    }
  }
  return least < no_limit ? std::optional(least) : std::nullopt;
}

}  // namespace warplife
