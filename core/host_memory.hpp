#pragma once

#include <cstdint>

namespace warplife {

// What the system could give this process without swapping.
uint64_t free_host_bytes();

}  // namespace warplife
