// For code that is written once for int64_t and for Int, which allocates for every value. Nearly
// every pattern can take the first.
#pragma once

#include <type_traits>

#include "core/base/plane.hpp"

namespace warplife::formats {

// With room to add a few such distances.
inline bool fits_machine_words(const Box& area) {
  return bit_width(std::max(area.width, area.height)) <= 60;
}

template <typename Number>
Number as(const Int& number) {
  if constexpr (std::is_same_v<Number, Int>) {
    return number;
  } else {
    return to_int64(number);
  }
}

inline int64_t small(int64_t number) { return number; }
inline int64_t small(const Int& number) { return to_int64(number); }

}  // namespace warplife::formats
