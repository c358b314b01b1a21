// Quantities as people read them.
#pragma once

#include <cstdint>
#include <string>

#include "core/base/geometry.hpp"

namespace warplife {

std::string format_size(Size size);        // 500x400
std::string format_bytes(uint64_t bytes);  // 1.5 GiB

}  // namespace warplife
