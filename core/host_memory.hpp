#pragma once

#include <cstdint>

namespace warplife {

// What the system could give this process without swapping.
uint64_t free_host_bytes();

// A hint. With small pages, a walk down a large board misses the TLB on almost every row.
void prefer_huge_pages(void* start, uint64_t bytes);

}  // namespace warplife
