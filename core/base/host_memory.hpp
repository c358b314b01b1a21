#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace warplife {

// What this process could still take without swapping, and within its cgroups, its ulimits and its
// own cap.
uint64_t free_host_bytes();

// The two sides of that. Memory that is mapped but never touched counts only against the second.
uint64_t free_physical_bytes();
uint64_t free_address_bytes();

// Throws OutOfMemory, with the figures, unless that much is free. `what` is as in "a copy".
void require_host_bytes(uint64_t bytes, std::string_view what);

// A cap on all that the process holds, as --memory sets it. None lifts it.
void cap_host_memory(std::optional<uint64_t> bytes);

// A hint. With small pages, a walk down a large board misses the TLB on almost every row.
void prefer_huge_pages(void* start, uint64_t bytes);

}  // namespace warplife
