// One generation of one tile, under any rule.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/life/rule.hpp"
#include "core/life/rule_tree.hpp"
#include "core/life/tree/nodes.hpp"

namespace warplife::objects {

using tree::tile_level;
using tree::tile_side;

using Rows = tree::Tile;                   // One plane of a tile. Bit x of row y is (x, y).
using Block = std::array<const Rows*, 9>;  // A tile and its neighbours, in reading order.

// How a tile differs from what it was written over.
struct Rewrite {
  uint32_t columns = 0;
  uint32_t rows = 0;
  int population = 0;  // Of the new cells.
};

// A two-state 3x3 rule, by the number of live cells among the nine. Most totals settle what a cell
// becomes, and whole rows are done at once; only the cells with another total are looked up.
struct Totals {
  struct Term {
    uint32_t total = 0;
    uint32_t if_dead = 0;  // All ones or all zeros.
    uint32_t if_alive = 0;
  };

  std::vector<Term> lives;
  std::vector<Term> depends;
  Rule::Table table{};
  bool is_conway = false;
};

class Stepper {
 public:
  explicit Stepper(const Rule& rule);

  const Rule& rule() const { return rule_; }
  int range() const { return range_; }
  int planes() const { return planes_; }
  bool flashing() const { return rule_.background() == Background::flashing; }

  // Two-state 3x3 rules work on bits.
  bool on_bits() const { return rule_.family() == Family::two_state; }
  Rewrite step(const Block& block, bool odd, Rows& next) const;

  // The others work on a byte a cell. `patch` is the tile with a margin of range() all round.
  void step(std::span<const uint8_t> patch, bool odd, std::span<Rows> next) const;

 private:
  Rule rule_;
  int range_;
  int planes_;
  std::array<Rule, 2> by_parity_;
  std::array<Totals, 2> totals_;
  std::shared_ptr<const RuleTree> tree_;
};

int population_of(const Rows& rows);

}  // namespace warplife::objects
