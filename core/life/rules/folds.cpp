#include "core/life/rules/folds.hpp"

#include <bit>

#include "core/life/rules/neighbours.hpp"

namespace warplife::rules {
namespace {

// A summary's lowest nine bits are the live neighbours, as Rule numbers them. Under History and
// Super, a set of the neighbours' states lies above those.
constexpr int live_bits = 9;
using States = uint64_t;

constexpr int boundary = 6;

template <typename... State>
constexpr States set_of(State... states) {
  return (... | (States{1} << states));
}

constexpr States trailless = set_of(13, 15, 17, 19, 21, 23, 25);
constexpr States alive = set_of(1, 3, 5, 7, 9, 11) | trailless;

uint64_t bit_at(int place) { return uint64_t{256} >> place; }

bool lives(const Rule& rule, uint64_t summary, bool is_alive) {
  return rule.next(summary % Rule::neighbourhoods | (is_alive ? Rule::centre : 0));
}

Fold ageing(const Rule& rule) {
  return {
      [](uint64_t summary, int place, int state) { return summary | (state == 1) * bit_at(place); },
      [&rule](uint64_t summary, int state) {
        if (state <= 1 && lives(rule, summary, state == 1)) return 1;
        return state == 0 ? 0 : (state + 1) % rule.states();
      }};
}

// The state that Super gives a cell that is born among these.
int inherited(States parents) {
  const int highest = static_cast<int>(std::bit_width(parents)) - 1;
  if (highest < 7) return 1;
  const States others = parents ^ set_of(highest);
  if (highest >= 9 && (others == 0 || others == set_of(highest >= 13 ? 3 : 7))) return highest;
  return (parents & ~(trailless | set_of(7))) == 0 ? 13 : 1;
}

// One set for all those that act alike, whatever joins them.
States simplest(States around) {
  States parents = around & alive;
  if (parents == set_of(5) || (std::popcount(parents) > 1 && inherited(parents) == 1)) {
    parents = set_of(1);
  } else if (std::popcount(parents) > 1 && (parents & ~(trailless | set_of(7))) == 0) {
    parents = set_of(7, 13);
  }
  if ((around & set_of(boundary)) != 0) return parents | set_of(boundary);
  return parents | (around & set_of(18, 20, 22)) | (parents == 0 ? around & set_of(14) : 0);
}

int next_label(int state, States around) {
  const auto beside = [&](States states, int next) {
    return (around & states) != 0 ? next : state;
  };
  switch (state) {
    case 14:
      return 0;
    case 16:
      return beside(alive | set_of(14), 14);
    case 18:
      return beside(set_of(22), 22);
    case 20:
      return beside(set_of(18), 18);
    case 22:
      return beside(set_of(20), 20);
    case 24:
      return beside(alive | set_of(14, 18), 18);
    default:
      return state;
  }
}

int next_mark(int state, States around, bool would_live) {
  const bool at_boundary = (around & set_of(boundary)) != 0;
  if (state == boundary) return state;
  if (at_boundary && (state == 7 || state == 8 || state >= 13)) return 0;
  if (state % 2 == 1) {
    if (would_live && !at_boundary) return state;
    return state == 5 ? 4 : state >= 13 ? 0 : state + 1;
  }
  if (!would_live) return next_label(state, around);
  return state == 4 || state == 8 ? state - 1 : inherited(around & alive);
}

// History is Super's first seven states.
Fold marking(const Rule& rule) {
  return {[neighbours = neighbours_of(rule)](uint64_t summary, int place, int state) {
            if ((neighbours & bit_at(place)) == 0) return summary;
            return summary % Rule::neighbourhoods | state % 2 * bit_at(place) |
                   simplest(summary >> live_bits | set_of(state)) << live_bits;
          },
          [&rule](uint64_t summary, int state) {
            return next_mark(state, summary >> live_bits, lives(rule, summary, state % 2 == 1));
          }};
}

}  // namespace

Fold fold_of(const Rule& rule) { return rule.marks() ? marking(rule) : ageing(rule); }

}  // namespace warplife::rules
