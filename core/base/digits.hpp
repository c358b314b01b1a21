// Whole numbers of any size, as people read them.
#pragma once

#include <string>

#include "core/base/int.hpp"

namespace warplife {

std::string with_commas(const Int& number);  // -1,234,567

// With commas up to that many digits. Beyond, 2^100 or 10^30 where that is exact, else 1.27e30.
std::string short_number(const Int& number, int most_digits = 12);

}  // namespace warplife
