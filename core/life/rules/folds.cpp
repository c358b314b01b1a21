#include "core/life/rules/folds.hpp"

namespace warplife::rules {
namespace {

// A summary's lowest nine bits are the live neighbours, as Rule numbers them.
constexpr uint64_t live_bits = Rule::neighbourhoods - 1;
constexpr uint64_t beside_boundary = Rule::neighbourhoods;

constexpr int boundary = 6;

uint64_t bit_at(int place) { return uint64_t{256} >> place; }

bool lives(const Rule& rule, uint64_t summary, bool alive) {
  return rule.next((summary & live_bits) | (alive ? Rule::centre : 0));
}

Fold ageing(const Rule& rule) {
  return {
      [](uint64_t summary, int place, int state) { return summary | (state == 1) * bit_at(place); },
      [&rule](uint64_t summary, int state) {
        if (state <= 1 && lives(rule, summary, state == 1)) return 1;
        return state == 0 ? 0 : (state + 1) % rule.states();
      }};
}

Fold history(const Rule& rule) {
  return {[](uint64_t summary, int place, int state) {
            return summary | state % 2 * bit_at(place) | (state == boundary) * beside_boundary;
          },
          [&rule](uint64_t summary, int state) {
            if (state == boundary) return state;
            if (state % 2 == 0) return !lives(rule, summary, false) ? state : state == 4 ? 3 : 1;
            if ((summary & beside_boundary) == 0 && lives(rule, summary, true)) return state;
            return state == 1 ? 2 : 4;
          }};
}

}  // namespace

Fold fold_of(const Rule& rule) { return rule.marks() ? history(rule) : ageing(rule); }

}  // namespace warplife::rules
