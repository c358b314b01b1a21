#include "core/base/digits.hpp"

namespace warplife {

std::string with_commas(const Int& number) {
  std::string digits = number.get_str();
  for (int64_t place = std::ssize(digits) - 3; place > (number < 0 ? 1 : 0); place -= 3) {
    digits.insert(place, ",");
  }
  return digits;
}

std::string short_number(const Int& number, int most_digits) {
  if (number < 0) return "-" + short_number(-number, most_digits);
  const std::string digits = number.get_str();
  if (std::ssize(digits) <= most_digits) return with_commas(number);
  if (const int bit = bit_width(number) - 1; number == power_of_two(bit)) {
    return fmt::format("2^{}", bit);
  }
  if (digits[0] == '1' && digits.find_first_not_of('0', 1) == digits.npos) {
    return fmt::format("10^{}", digits.size() - 1);
  }
  // From the digits, as a population can be beyond a double. 9995 rounds up to a fourth digit.
  const std::string lead = std::to_string((std::stoi((digits + "000").substr(0, 4)) + 5) / 10);
  return fmt::format("{}.{}e{}", lead[0], lead.substr(1, 2), digits.size() + lead.size() - 4);
}

}  // namespace warplife
