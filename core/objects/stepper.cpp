#include "core/objects/stepper.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/life/ranged.hpp"

namespace warplife::objects {
namespace {

Totals totals_of(const Rule& rule) {
  std::array<std::array<bool, 2>, 10> can_live{};
  std::array<std::array<bool, 2>, 10> can_die{};
  for (unsigned cells = 0; cells < Rule::neighbourhoods; ++cells) {
    (rule.next(cells) ? can_live : can_die)[std::popcount(cells)][cells / Rule::centre % 2] = true;
  }
  static const Rule life;
  Totals totals{.table = rule.table(), .is_conway = rule.table() == life.table()};
  for (uint32_t total = 0; total < can_live.size(); ++total) {
    for (const bool depends : {false, true}) {
      const auto mask = [&](int alive) {
        return can_live[total][alive] && can_die[total][alive] == depends ? ~0U : 0U;
      };
      if ((mask(0) | mask(1)) == 0) continue;
      (depends ? totals.depends : totals.lives).push_back({total, mask(0), mask(1)});
    }
  }
  return totals;
}

[[gnu::always_inline]] inline uint32_t majority(uint32_t a, uint32_t b, uint32_t c) {
  return (a & b) | (c & (a | b));
}

[[gnu::always_inline]] inline int count(const Rows& rows) {
  int population = 0;
  for (const uint64_t pair : std::bit_cast<std::array<uint64_t, tile_side / 2>>(rows)) {
    population += std::popcount(pair);
  }
  return population;
}

// The neighbourhood of a cell, as Rule numbers them.
unsigned neighbourhood(const Block& block, int x, int y) {
  unsigned cells = 0;
  for (int row = y - 1; row <= y + 1; ++row) {
    const int band = 3 * ((row + tile_side) / tile_side);
    const auto word = [&](int column) -> uint64_t {
      return (*block[band + column])[(row + tile_side) % tile_side];
    };
    cells = cells << 3 | ((word(0) >> 31 | word(1) << 1 | word(2) << 33) >> x & 7);
  }
  return Rule::mirrored(cells);
}

[[gnu::always_inline]] inline Rewrite step_rows(const Totals& rule, const Block& block,
                                                Rows& next) {
  // Each cell's sum with the two beside it, for a row more above and below.
  std::array<uint32_t, tile_side + 2> ones;
  std::array<uint32_t, tile_side + 2> twos;
  const auto sum_across = [&](int to, int band, int y) {
    const uint32_t cells = (*block[band + 1])[y];
    const uint32_t west = cells << 1 | (*block[band])[y] >> 31;
    const uint32_t east = cells >> 1 | (*block[band + 2])[y] << 31;
    ones[to] = west ^ cells ^ east;
    twos[to] = majority(west, cells, east);
  };
  sum_across(0, 0, tile_side - 1);
  sum_across(tile_side + 1, 6, 0);
  for (int y = 0; y < tile_side; ++y) sum_across(y + 1, 3, y);

  const Rows& now = *block[4];
  std::array<Rows, 4> total;  // Of all nine, a bit at a time.
  for (int y = 0; y < tile_side; ++y) {
    const uint32_t carry = majority(ones[y], ones[y + 1], ones[y + 2]);
    const uint32_t odd_twos = twos[y] ^ twos[y + 1] ^ twos[y + 2];
    const uint32_t fours = majority(twos[y], twos[y + 1], twos[y + 2]);
    total[0][y] = ones[y] ^ ones[y + 1] ^ ones[y + 2];
    total[1][y] = odd_twos ^ carry;
    total[2][y] = (odd_twos & carry) ^ fours;
    total[3][y] = odd_twos & carry & fours;
  }
  const auto add_matches = [&](const Totals::Term& term, Rows& matches) {
    const auto bit = [&](int place) { return 0U - (term.total >> place & 1); };
    for (int y = 0; y < tile_side; ++y) {
      const uint32_t differs = (total[0][y] ^ bit(0)) | (total[1][y] ^ bit(1)) |
                               (total[2][y] ^ bit(2)) | (total[3][y] ^ bit(3));
      matches[y] |= ~differs & ((now[y] & term.if_alive) | (~now[y] & term.if_dead));
    }
  };

  Rows result;
  if (rule.is_conway) {
    for (int y = 0; y < tile_side; ++y) {
      result[y] = (total[0][y] & total[1][y] & ~total[2][y]) |
                  (now[y] & ~total[0][y] & ~total[1][y] & total[2][y]);
    }
  } else {
    result = {};
    for (const Totals::Term& term : rule.lives) add_matches(term, result);
  }
  if (!rule.depends.empty()) {
    Rows unsure{};
    for (const Totals::Term& term : rule.depends) add_matches(term, unsure);
    for (int y = 0; y < tile_side; ++y) {
      for (uint32_t left = unsure[y]; left != 0; left &= left - 1) {
        const int x = std::countr_zero(left);
        const unsigned cells = neighbourhood(block, x, y);
        result[y] |= static_cast<uint32_t>(rule.table[cells / 64] >> (cells % 64) & 1) << x;
      }
    }
  }

  static constexpr Rows row_bits = [] {
    Rows bits{};
    for (int y = 0; y < tile_side; ++y) bits[y] = 1U << y;
    return bits;
  }();
  uint32_t columns = 0;
  uint32_t rows = 0;
  for (int y = 0; y < tile_side; ++y) {
    columns |= result[y] ^ next[y];
    rows |= row_bits[y] & (0U - static_cast<uint32_t>(result[y] != next[y]));
  }
  next = result;
  return {columns, rows, count(result)};
}

#ifdef __x86_64__
[[gnu::target("avx2,popcnt"), gnu::flatten]] Rewrite step_rows_avx2(const Totals& rule,
                                                                    const Block& block,
                                                                    Rows& next) {
  return step_rows(rule, block, next);
}
#endif

void write(std::span<Rows> planes, int x, int y, int state) {
  for (size_t plane = 0; state != 0; ++plane, state >>= 1) {
    planes[plane][y] |= static_cast<uint32_t>(state & 1) << x;
  }
}

void step_by_tree(const RuleTree& tree, std::span<const uint8_t> patch, std::span<Rows> next) {
  constexpr int side = tile_side + 2;
  for (int y = 0; y < tile_side; ++y) {
    const uint8_t* above = &patch[y * side];
    std::array<uint8_t, side> any;
    for (int x = 0; x < side; ++x) any[x] = above[x] | above[side + x] | above[2 * side + x];
    for (int x = 0; x < tile_side; ++x) {
      if ((any[x] | any[x + 1] | any[x + 2]) == 0) continue;
      Neighbourhood cells;
      for (int row = 0; row < 3; ++row) std::memcpy(&cells[3 * row], above + row * side + x, 3);
      write(next, x, y, tree.next(cells));
    }
  }
}

void step_ranged(const Ranged& rule, std::span<const uint8_t> patch, std::span<Rows> next) {
  const int side = tile_side + 2 * rule.range;
  const int stride = side + 1;
  std::vector<int> sums(stride * stride);  // Of the live cells above and left of each corner.
  for (int y = 0; y < side; ++y) {
    int in_row = 0;
    for (int x = 0; x < side; ++x) {
      in_row += patch[y * side + x] == 1 ? 1 : 0;
      sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1] + in_row;
    }
  }
  for (int y = 0; y < tile_side; ++y) {
    std::array<int, tile_side> live{};
    for (const Rect part : rule.neighbourhood) {
      const int* top = &sums[(y + rule.range + part.y) * stride + rule.range + part.x];
      const int* bottom = top + part.height * stride;
      for (int x = 0; x < tile_side; ++x) {
        live[x] += bottom[x + part.width] - bottom[x] - top[x + part.width] + top[x];
      }
    }
    for (int x = 0; x < tile_side; ++x) {
      const int state = patch[(y + rule.range) * side + x + rule.range];
      const bool lives =
          state == 0 ? rule.birth[live[x]] : state == 1 && rule.survival[live[x] - 1];
      write(next, x, y, lives ? 1 : state == 0 ? 0 : (state + 1) % rule.states);
    }
  }
}

}  // namespace

Stepper::Stepper(const Rule& rule)
    : rule_(rule),
      range_(rule.range()),
      planes_(rule.planes()),
      by_parity_{rule.at_parity(false), rule.at_parity(true)} {
  if (on_bits()) {
    totals_[0] = totals_of(by_parity_[0]);
    totals_[1] = flashing() ? totals_of(by_parity_[1]) : totals_[0];
  } else if (rule.ranged() == nullptr) {
    tree_ = tree_of(rule);
  }
}

Rewrite Stepper::step(const Block& block, bool odd, Rows& next) const {
  const Totals& totals = totals_[odd ? 1 : 0];
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return step_rows_avx2(totals, block, next);
#endif
  return step_rows(totals, block, next);
}

void Stepper::step(std::span<const uint8_t> patch, bool odd, std::span<Rows> next) const {
  std::ranges::fill(next, Rows{});
  if (tree_) return step_by_tree(*tree_, patch, next);
  step_ranged(*by_parity_[odd ? 1 : 0].ranged(), patch, next);
}

int population_of(const Rows& rows) { return count(rows); }

}  // namespace warplife::objects
