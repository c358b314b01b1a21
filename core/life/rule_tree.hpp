// Any rule on the 3x3 neighbourhood, as a decision tree: each cell in turn picks a branch. Equal
// branches are one node, so a rule costs by its variety, and not by its 256^9 neighbourhoods.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/life/rule.hpp"

namespace warplife {

using Neighbourhood = std::array<uint8_t, 9>;  // States, in reading order.

// The places of a Neighbourhood as a tree reads them, which is Golly's order: NW NE SW SE N W E S,
// then the centre. A tree with four neighbours reads only the last five.
inline constexpr std::array<int, 9> tree_order = {0, 2, 6, 8, 1, 3, 5, 7, 4};

struct RuleTree {
  int states = 2;
  int neighbours = 8;  // Or 4.
  // A node is `states` entries. Each is where a child starts or, for the centre, the next state.
  std::vector<uint32_t> entries;
  uint32_t root = 0;

  std::span<const int> order() const { return std::span(tree_order).last(neighbours + 1); }

  uint8_t next(const Neighbourhood& cells) const {
    uint32_t node = root;
    for (const int place : order()) node = entries[node + cells[place]];
    return static_cast<uint8_t>(node);
  }

  bool operator==(const RuleTree&) const = default;
};

// Makes a tree from its leaves up, keeping equal nodes once.
class TreeBuilder {
 public:
  TreeBuilder(int states, int neighbours) : tree_{.states = states, .neighbours = neighbours} {}

  uint32_t node(const std::vector<uint32_t>& entries);
  size_t size() const { return tree_.entries.size(); }
  RuleTree take(uint32_t root);

 private:
  RuleTree tree_;
  std::map<std::vector<uint32_t>, uint32_t> known_;
};

// A rule as a fold over the neighbours. A summary starts at 0, and should keep only what matters of
// those seen so far: the work is in proportion to the number of distinct ones.
struct Fold {
  std::function<uint64_t(uint64_t summary, int place, int state)> see;
  std::function<int(uint64_t summary, int centre)> decide;
};

RuleTree build_tree(int states, int neighbours, const Fold& fold);

// A rule of Family::table.
struct RuleFile {
  std::string name;
  RuleTree tree;
  bool hexagonal = false;
  std::vector<uint32_t> colours;   // 0xRRGGBB by state, or empty.
  std::vector<std::string> names;  // By state. It may end early, and one may be empty.
  std::string text;                // The whole file. Empty if the rule is built in.

  bool operator==(const RuleFile& other) const {
    return name == other.name && tree == other.tree && colours == other.colours &&
           names == other.names;
  }
};

// A tree of two states is a plain rule under another name.
Rule two_state_rule(const RuleTree& tree);

// The step from an even or an odd generation, for any rule that is not ranged.
std::shared_ptr<const RuleTree> tree_of(const Rule& rule, bool odd = false);

}  // namespace warplife
