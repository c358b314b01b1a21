// The memory limits that containers, batch schedulers and systemd set, in cgroups v1 and v2.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

namespace warplife {

// The folders of a process's own groups and of those above them. `process` is its folder in /proc.
std::vector<std::filesystem::path> memory_cgroups(const std::filesystem::path& process);

// The least that any of them has left. None if none has a limit.
std::optional<uint64_t> free_cgroup_bytes(const std::vector<std::filesystem::path>& groups);

}  // namespace warplife
