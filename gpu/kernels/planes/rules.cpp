#include "gpu/kernels/planes/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "gpu/kernels/planes/job.hpp"

namespace warplife::gpu {
namespace {

constexpr int most_counting_states = 1 << most_counting_planes;

// With `count` neighbours in the counted state, and the others dead.
int next_state(const RuleTree& tree, int counted, int count, int state) {
  Neighbourhood cells{};
  for (int i = 0; i < count; ++i) cells[tree_order[i]] = counted;
  cells[tree_order.back()] = state;
  return tree.next(cells);
}

// Tries every path from a node. Most tables fail on one of their first.
class CountCheck {
 public:
  CountCheck(const RuleTree& tree, int counted) : tree_(tree), counted_(counted) {}

  bool only_counts(uint32_t node, int seen = 0, int count = 0) {
    if (!tried_.emplace(node, seen, count).second) return true;
    for (int state = 0; state < tree_.states; ++state) {
      const uint32_t entry = tree_.entries[node + state];
      const bool agrees = seen == tree_.neighbours
                              ? static_cast<int>(entry) == next_state(tree_, counted_, count, state)
                              : only_counts(entry, seen + 1, count + (state == counted_ ? 1 : 0));
      if (!agrees) return false;
    }
    return true;
  }

 private:
  const RuleTree& tree_;
  int counted_;
  std::set<std::tuple<uint32_t, int, int>> tried_;
};

CountingTable table_of(const RuleTree& tree, int counted) {
  CountingTable table{.counted = counted, .outcomes = std::vector<uint64_t>(tree.states)};
  for (int state = 0; state < tree.states; ++state) {
    for (int count = 0; count <= tree.neighbours; ++count) {
      const uint64_t next = next_state(tree, counted, count, state);
      for (int plane = 0; plane < most_counting_planes; ++plane) {
        table.outcomes[state] |= (next >> plane & 1) << (outcome_bits_per_plane * plane + count);
      }
    }
  }
  return table;
}

std::optional<std::string> refusal(const Rule& rule) {
  if (auto reason = RuleSupport::many_states.refusal(rule)) return reason;
  if (rule.family() == Family::generations || rule.family() == Family::history) return std::nullopt;
  if (rule.family() != Family::table) return "it is for Generations, History and some tables";
  if (as_counting_table(rule.file()->tree)) return std::nullopt;
  return fmt::format(
      "it runs a table only if cells just count their eight neighbours in one of at most {} states",
      most_counting_states);
}

}  // namespace

std::optional<CountingTable> as_counting_table(const RuleTree& tree) {
  if (tree.neighbours != 8 || tree.states > most_counting_states) return std::nullopt;
  for (int counted = 1; counted < tree.states; ++counted) {
    if (CountCheck(tree, counted).only_counts(tree.root)) return table_of(tree, counted);
  }
  return std::nullopt;
}

constinit const RuleSupport rules_of_planes{
    "counting", "Generations, History, and small rule files that only count, as WireWorld does",
    refusal};

}  // namespace warplife::gpu
