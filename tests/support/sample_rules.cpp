#include "tests/support/sample_rules.hpp"

#include <algorithm>
#include <random>

#include "core/life/ranged.hpp"
#include "core/life/rule_tree.hpp"

namespace warplife {
namespace {

Rule lopsided() {
  std::mt19937 random(3);
  return Rule::from_function([&](unsigned cells) { return cells != 0 && random() % 5 < 2; });
}

// No symmetry, and a quiet background.
Rule scrambled_table(int states, int neighbours) {
  const Fold fold{
      [](uint64_t sum, int place, int state) { return (sum + state * (2 * place + 1)) % 61; },
      [states](uint64_t sum, int centre) { return (sum * sum + centre * (sum + 1)) % states; }};
  return Rule(RuleFile{.name = "Scrambled", .tree = build_tree(states, neighbours, fold)});
}

// Each count is as likely as not to give life, so one that is out by one shows.
Rule scrambled_ranged(int range, int states, std::vector<Rect> neighbourhood, bool b0 = false) {
  Ranged rule{.range = range, .states = states, .neighbourhood = std::move(neighbourhood)};
  std::mt19937 random(range);
  for (const Rect part : rule.neighbourhood) {
    for (int64_t cell = 0; cell < part.size().cells(); ++cell) {
      rule.birth.push_back(random() % 2 == 0);
      rule.survival.push_back(random() % 2 == 0);
    }
  }
  rule.birth.front() = b0;
  rule.survival.back() = false;
  return Rule(std::move(rule));
}

std::vector<Rect> square(int range) { return {Rect{0, 0, 1, 1}.grown(range)}; }

}  // namespace

const std::vector<SampleRule>& sample_rules() {
  static const std::vector<SampleRule> samples = {
      {"brain", Rule::generations(Rule(LifeLike{0b100, 0}), 3)},
      {"star wars", Rule::generations(Rule(LifeLike{0b100, 0b111000}), 4)},
      {"21 ages", Rule::generations(Rule(LifeLike{0b11010, 0b1101}), 21)},
      {"lopsided ages", Rule::generations(lopsided(), 256)},
      {"flashing", Rule(LifeLike{0b1011, 0b10110})},
      {"history", Rule::history(Rule())},
      {"super", Rule::super(Rule(LifeLike{0b1001000, 0b1100}))},
      {"table of 2", scrambled_table(2, 8)},
      {"table of 4", scrambled_table(4, 8)},
      {"table of 200", scrambled_table(200, 4)},
      {"range 2", scrambled_ranged(2, 2, square(2))},
      {"range 9, ageing", scrambled_ranged(9, 5, square(9))},
      {"range 3, flashing", scrambled_ranged(3, 2, square(3), true)},
      {"range 4, lopsided",
       scrambled_ranged(4, 3, {{-4, -3, 2, 1}, {-1, -1, 6, 2}, {-2, 1, 1, 4}, {3, 4, 1, 1}})},
  };
  return samples;
}

EngineTable for_life(EngineTable engines) {
  std::erase_if(engines, [](const EngineInfo& info) { return !info.rules.runs(Rule()); });
  return engines;
}

const Rule& sample_rule(std::string_view name) {
  const auto found = std::ranges::find(sample_rules(), name, &SampleRule::name);
  return sample_rules().at(found - sample_rules().begin()).rule;
}

Bitmap soup_for(const Rule& rule, Size size, uint64_t seed) {
  Bitmap cells(size, rule.planes());
  cells.fill(whole(size), {0.5, seed}, rule.states());
  Bitmap live(size);
  live.fill(whole(size), {0.3, ~seed});
  cells.paste({}, live, Blend::add);
  return cells;
}

}  // namespace warplife
