#include "core/life/rules/notations/map.hpp"

#include <fmt/format.h>

#include <bit>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/geometry.hpp"
#include "core/life/rules/neighbours.hpp"
#include "core/life/rules/notations.hpp"

namespace warplife::rules {
namespace {

constexpr std::string_view base64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr unsigned digit_bits = 6;

// The bits of `cells` that are in `mask`, closed up.
unsigned gathered(unsigned cells, unsigned mask) {
  unsigned index = 0;
  for (unsigned bit = Rule::neighbourhoods / 2; bit != 0; bit /= 2) {
    if ((mask & bit) != 0) index = 2 * index + ((cells & bit) != 0 ? 1 : 0);
  }
  return index;
}

size_t map_length(unsigned neighbours) {
  return divide_up(2 << std::popcount(neighbours), digit_bits);
}

std::optional<unsigned> neighbours_for(std::string_view digits) {
  for (const unsigned neighbours : {moore, hexagonal, von_neumann}) {
    if (digits.size() == map_length(neighbours)) return neighbours;
  }
  return std::nullopt;
}

std::string_view unpadded(std::string_view digits) {
  return digits.ends_with("==") ? digits.substr(0, digits.size() - 2) : digits;
}

std::optional<Rule> parse(std::string_view text) {
  if (!lowered(text).starts_with("map")) return std::nullopt;
  return parse_map(text.substr(3));
}

}  // namespace

Rule parse_map(std::string_view digits) {
  digits = unpadded(digits);
  if (const size_t bad = digits.find_first_not_of(base64); bad != digits.npos) {
    throw Error(fmt::format("{} is not a base64 digit", excerpt(digits.substr(bad, 1))));
  }
  const std::optional<unsigned> neighbours = neighbours_for(digits);
  if (!neighbours) {
    throw Error(fmt::format("MAP takes 86, 22 or 6 base64 digits, not {}", digits.size()));
  }
  return Rule::from_function([&](unsigned cells) {
    const unsigned entry = gathered(cells, *neighbours | Rule::centre);
    return (base64.find(digits[entry / digit_bits]) & 32U >> entry % digit_bits) != 0;
  });
}

bool has_map_length(std::string_view digits) {
  return neighbours_for(unpadded(digits)).has_value();
}

std::string spell_map(const Rule& rule) {
  const unsigned neighbours = rule.states() == 2 ? moore : neighbours_of(rule);
  std::vector<unsigned> digits(map_length(neighbours));
  for (unsigned cells = 0; cells < Rule::neighbourhoods; ++cells) {
    const unsigned entry = gathered(cells, neighbours | Rule::centre);
    if (rule.written_next(cells)) digits[entry / digit_bits] |= 32U >> entry % digit_bits;
  }
  std::string text = "MAP";
  for (const unsigned digit : digits) text += base64[digit];
  return text;
}

Notation map_notation() {
  return {.example =
              "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgA"
              "AWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAg",
          .parse = parse,
          .spell = [](const Rule& rule) { return std::optional(spell_map(rule)); }};
}

}  // namespace warplife::rules
