#include "core/life/rule_tree.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "core/life/rules/folds.hpp"

namespace warplife {

uint32_t TreeBuilder::node(const std::vector<uint32_t>& entries) {
  const auto [found, is_new] = known_.try_emplace(entries, size());
  if (is_new) tree_.entries.insert(tree_.entries.end(), entries.begin(), entries.end());
  return found->second;
}

RuleTree TreeBuilder::take(uint32_t root) {
  tree_.root = root;
  return std::move(tree_);
}

RuleTree build_tree(int states, int neighbours, const Fold& fold) {
  TreeBuilder builder(states, neighbours);
  std::array<std::unordered_map<uint64_t, uint32_t>, tree_order.size()> built;
  const std::function<uint32_t(size_t, uint64_t)> node = [&](size_t turn, uint64_t summary) {
    if (const auto found = built[turn].find(summary); found != built[turn].end()) {
      return found->second;
    }
    std::vector<uint32_t> entries(states);
    for (int state = 0; state < states; ++state) {
      entries[state] = turn + 1 == tree_order.size()
                           ? fold.decide(summary, state)
                           : node(turn + 1, fold.see(summary, tree_order[turn], state));
    }
    return built[turn][summary] = builder.node(entries);
  };
  return builder.take(node(8 - neighbours, 0));
}

// A board that grows makes engine after engine, so the last few trees are kept.
std::shared_ptr<const RuleTree> tree_of(const Rule& rule, bool odd) {
  if (rule.file()) return {rule.file(), &rule.file()->tree};

  constexpr size_t most_kept = 8;
  using Kept = std::pair<Rule, std::shared_ptr<const RuleTree>>;
  static std::mutex mutex;
  static std::deque<Kept> kept;
  const Rule step = rule.at_parity(odd);
  const std::scoped_lock lock(mutex);
  if (const auto found = std::ranges::find(kept, step, &Kept::first); found != kept.end()) {
    return found->second;
  }
  auto tree = std::make_shared<const RuleTree>(build_tree(step.states(), 8, rules::fold_of(step)));
  if (kept.size() == most_kept) kept.pop_front();
  return kept.emplace_back(step, std::move(tree)).second;
}

Rule two_state_rule(const RuleTree& tree) {
  return Rule::from_function([&](unsigned cells) {
    Neighbourhood states;
    for (int place = 0; place < 9; ++place) states[place] = cells >> (8 - place) & 1;
    return tree.next(states) != 0;
  });
}

}  // namespace warplife
