#pragma once

#include <cstdint>
#include <optional>

namespace warplife {

// What this process could still take without swapping, and within its cgroups, its ulimits and its
// own cap.
uint64_t free_host_bytes();

// A cap on all that the process holds, as --memory sets it. None lifts it.
void cap_host_memory(std::optional<uint64_t> bytes);

// A hint. With small pages, a walk down a large board misses the TLB on almost every row.
void prefer_huge_pages(void* start, uint64_t bytes);

}  // namespace warplife
