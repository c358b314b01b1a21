#include "core/base/int.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace warplife {
namespace {

bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

}  // namespace

bool within_limit(const Int& number) {
  static const Int limit = power_of_two(limit_exponent);
  return mpz_cmpabs(number.get_mpz_t(), limit.get_mpz_t()) <= 0;
}

int bit_width(const Int& number) {
  return number == 0 ? 0 : static_cast<int>(mpz_sizeinbase(number.get_mpz_t(), 2));
}

int64_t to_int64(const Int& number) {
  if (number.fits_slong_p()) return number.get_si();
  return number < 0 ? std::numeric_limits<int64_t>::min() : std::numeric_limits<int64_t>::max();
}

double to_double(const Int& number) {
  using Limits = std::numeric_limits<double>;
  return bit_width(number) <= Limits::max_exponent ? number.get_d() : sgn(number) * Limits::max();
}

double ratio(const Int& numerator, const Int& denominator) {
  long above = 0;
  long below = 0;
  const double fraction = mpz_get_d_2exp(&above, numerator.get_mpz_t()) /
                          mpz_get_d_2exp(&below, denominator.get_mpz_t());
  return std::ldexp(fraction, static_cast<int>(above - below));
}

std::optional<Int> parse_int(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (!all_digits(text)) return std::nullopt;
  const Int magnitude(std::string(text), 10);
  return negative ? Int(-magnitude) : magnitude;
}

Int parse_generations(std::string_view text) {
  const int base = text.starts_with("2^") ? 2 : text.starts_with("10^") ? 10 : 0;
  const std::string_view digits = base == 0 ? text : text.substr(text.find('^') + 1);
  if (!all_digits(digits)) {
    throw Error(fmt::format("expected a whole number, 2^K or 10^K, not {}", excerpt(text)));
  }
  Int count = *parse_int(digits);
  if (base != 0) {
    mpz_ui_pow_ui(count.get_mpz_t(), base, std::min<int64_t>(to_int64(count), limit_exponent + 1));
  }
  if (!within_limit(count)) {
    throw Error(fmt::format("{} is over the limit of 2^{}", excerpt(text), limit_exponent));
  }
  return count;
}

}  // namespace warplife
