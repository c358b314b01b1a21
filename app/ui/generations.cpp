#include "app/ui/generations.hpp"

#include "core/base/digits.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace warplife::ui {
namespace {

// A comma that parts no thousands may be a decimal one, so it is refused and not dropped.
Int read_term(std::string_view text) {
  text = trimmed(text);
  std::string plain(text);
  if (std::erase(plain, ',') == 0) return parse_generations(plain);
  Int number = parse_generations(plain);
  if (with_commas(number) != text) {
    throw Error("commas go between groups of three digits, as in 1,000,000");
  }
  return number;
}

}  // namespace

std::string generation_text(const Int& generation) {
  constexpr size_t most_digits = 12;
  constexpr size_t last_digits = 4;
  constexpr int near = 1'000'000;
  const std::string digits = generation.get_str();
  if (digits.size() <= most_digits) return with_commas(generation);

  const Int two = power_of_two(bit_width(generation) - 1);
  Int ten;
  mpz_ui_pow_ui(ten.get_mpz_t(), 10, digits.size() - 1);
  for (const Int& power : {two, Int(2 * two), ten, Int(10 * ten)}) {
    const Int away = abs(generation - power);
    if (away >= near) continue;
    const std::string name = short_number(power, 0);
    return away == 0 ? name : name + (generation > power ? " + " : " - ") + with_commas(away);
  }
  return short_number(generation) + " …" + digits.substr(digits.size() - last_digits);
}

Int read_generation(std::string_view text) {
  text = trimmed(text);
  const size_t sign = text.find_first_of("+-");
  if (sign == text.npos || text.find('^') > sign) return read_term(text);
  const Int power = read_term(text.substr(0, sign));
  const Int away = read_term(text.substr(sign + 1));
  if (text[sign] == '+') return power + away;
  if (away > power) throw Error("a generation cannot be negative");
  return power - away;
}

std::optional<Int> read_distance(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) return read_generation(text.substr(1));
  // One term only, as "-2^3 + 1" could be taken in two ways.
  if (text.starts_with('-')) return -read_term(text.substr(1));
  return std::nullopt;
}

}  // namespace warplife::ui
