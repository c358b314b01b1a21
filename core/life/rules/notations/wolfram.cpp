// Wolfram's numbers, as in W30. Each row is drawn from the one above it, and live cells stay.
#include <fmt/format.h>

#include "core/base/error.hpp"
#include "core/life/rules/notations.hpp"

namespace warplife::rules {
namespace {

Rule rule_of(unsigned number) {
  return Rule::from_function([number](unsigned cells) {
    return (cells & Rule::centre) != 0 || (number >> (cells >> 6) & 1) != 0;
  });
}

std::optional<Rule> parse(std::string_view text) {
  if (!is_letter_and_number(text, 'w')) return std::nullopt;
  const std::optional<uint8_t> number = parse_integer<uint8_t>(text.substr(1));
  if (!number || *number % 2 != 0) throw Error("W takes an even number from 0 to 254");
  return rule_of(*number);
}

std::optional<std::string> spell(const Rule& rule) {
  unsigned number = 0;
  for (unsigned above = 0; above < 8; ++above) {
    if (rule.written_next(above << 6)) number |= 1U << above;
  }
  if (number % 2 != 0 || rule != rule_of(number)) return std::nullopt;
  return fmt::format("W{}", number);
}

}  // namespace

Notation wolfram_notation() { return {.example = "W30", .parse = parse, .spell = spell}; }

}  // namespace warplife::rules
