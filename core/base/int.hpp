// Whole numbers of any size, for generations, populations and places on the plane. Host only.
//
// GMP's operators return expressions that refer to their operands, so name the type: `auto` would
// keep a reference to a temporary. `>>` rounds down, and `/` toward zero.
#pragma once

#include <fmt/format.h>
#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <string_view>

namespace warplife {

using Int = mpz_class;

// No generation or coordinate passes 2 to this power. A quadtree is then at most 1024 levels deep,
// and the distance between any two cells still fits a double.
inline constexpr int limit_exponent = 1020;

inline Int power_of_two(int exponent) { return Int(1) << exponent; }

bool within_limit(const Int& number);

// Of the magnitude, as std::bit_width.
int bit_width(const Int& number);

// In two's complement.
inline bool bit_of(const Int& number, int bit) { return mpz_tstbit(number.get_mpz_t(), bit) != 0; }

// What is left of `number` above a multiple of `divisor`. Never negative.
inline int64_t modulo(const Int& number, int64_t divisor) {
  return static_cast<int64_t>(mpz_fdiv_ui(number.get_mpz_t(), divisor));
}

// These give the nearest value that the type has.
int64_t to_int64(const Int& number);
double to_double(const Int& number);

// Right even where both are beyond a double's range.
double ratio(const Int& numerator, const Int& denominator);

// None unless the whole text is decimal digits, with or without a sign.
std::optional<Int> parse_int(std::string_view text);

// Takes digits, 2^K or 10^K. Throws Error for anything else, and for a count over the limit.
Int parse_generations(std::string_view text);

}  // namespace warplife

template <>
struct fmt::formatter<warplife::Int> : fmt::formatter<std::string_view> {
  auto format(const warplife::Int& number, format_context& context) const {
    return formatter<std::string_view>::format(number.get_str(), context);
  }
};
