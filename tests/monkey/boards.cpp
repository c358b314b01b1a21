#include "tests/monkey/boards.hpp"

#include <array>

#include "core/life/grid.hpp"
#include "core/life/rules/text.hpp"

namespace warplife::monkey {
namespace {

constexpr std::array kinds = {"B3/S23",      "B2-a/S12",  "B013/S124", "B2/S/C3",
                              "LifeHistory", "LifeSuper", "WireWorld", "R2,C3,M1,S6..11,B9..11,NM"};
constexpr std::array plain_rules = {"B3/S23", "B3/S23",       "B3/S23",   "B36/S23",
                                    "B2/S",   "B3678/S34678", "B2-a/S12", "B2/S34H"};
constexpr std::array rare_rules = {"B3/S23/C9", "B0123478/S01234678", "Immigration",
                                   "R2,C0,M0,S3..6,B4..5,NN"};

}  // namespace

std::vector<Rule> kinds_of_rule() {
  std::vector<Rule> rules;
  rules.reserve(kinds.size());
  for (const char* text : kinds) rules.push_back(parse_rule(text));
  return rules;
}

Rule any_rule(Dice& dice) {
  if (!dice.one_in(3)) return parse_rule(dice.pick(plain_rules));
  return parse_rule(dice.one_in(3) ? dice.pick(rare_rules) : dice.pick(kinds));
}

BoardSpec any_board(Dice& dice, const Rule& rule) {
  const auto power = [&] { return int64_t{1} << dice.between(0, 6); };
  const bool tiles = dice.one_in(3);
  BoardSpec spec{tiles ? Size{power(), power()} : dice.size(longest_side),
                 tiles ? Edges::torus : static_cast<Edges>(dice.between(0, 3)), rule};
  if (dice.one_in(8)) {
    spec.edges = dice.pick(std::array{klein_bottle, cross_surface, sphere});
    if (spec.edges.sphere) spec.size.height = spec.size.width;
  }
  return allowed(spec) ? spec : BoardSpec{{16, 9}, Edges::torus, rule};
}

bool allowed(const BoardSpec& spec) {
  return !misfit(spec) && (!spec.rule.ranged() || spec.edges == Edges::open ||
                           std::min(spec.size.width, spec.size.height) >= 2 * spec.rule.range());
}

EngineOptions any_options(Dice& dice) {
  return {.threads = static_cast<int>(dice.between(0, 4)),
          .memory = dice.between(1 << 20, 2 << 20)};
}

}  // namespace warplife::monkey
