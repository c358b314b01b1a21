// Turns a table into a tree without trying every neighbourhood, or every order of one.
//
// Some way down a tree, all that matters is which transitions can still match, and what each still
// demands of the neighbours to come. Paths that leave the same list share a node. That is done for
// each state of the centre apart, which keeps the lists short, and the results are then merged,
// since a RuleTree reads the centre last.
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <string>
#include <unordered_map>
#include <utility>

#include "core/base/error.hpp"
#include "core/life/rules/files/table.hpp"

namespace warplife::rules {
namespace {

// A list of numbers that can key a hash table.
using Numbers = std::u32string;

// Stops a table whose tree is vast, after a few seconds and a few hundred megabytes.
class Budget {
 public:
  void spend_steps(size_t steps) { spend(steps); }
  void spend_words(size_t words) { spend(16 * words); }

 private:
  void spend(size_t cost) {
    spent_ += cost;
    if (spent_ > size_t{1} << 30) throw Error("the table is too intricate to compile");
  }

  size_t spent_ = 0;
};

// What a transition asks of the neighbours still to come: a list of sets, kept once and numbered.
class Demands {
 public:
  static constexpr uint32_t none = 0;

  // A neighbour in one of `states` leaves `rest`.
  struct Step {
    std::vector<uint8_t> states;
    uint32_t rest;
  };

  Demands(const Table& table, Budget& budget) : table_(table), budget_(budget) {}

  size_t size() const { return links_.size(); }
  bool always_met(uint32_t demand) const { return links_[demand].always_met; }

  // With any_order, the sets must be sorted.
  uint32_t of(std::span<const uint32_t> sets) {
    if (sets.empty()) return none;
    const uint32_t rest = of(sets.subspan(1));
    const auto [found, is_new] = numbers_.try_emplace(uint64_t{sets[0]} << 32 | rest, size());
    if (is_new) {
      budget_.spend_words(32);
      const bool any_state = table_.sets[sets[0]].count() == static_cast<size_t>(table_.states);
      links_.push_back({sets[0], rest, any_state && always_met(rest)});
    }
    return found->second;
  }

  const std::vector<Step>& steps(uint32_t demand) {
    if (links_[demand].steps.empty()) links_[demand].steps = find_steps(demand);
    return links_[demand].steps;
  }

 private:
  struct Link {
    uint32_t set = 0;
    uint32_t rest = none;
    bool always_met = true;
    std::vector<Step> steps;
  };

  std::vector<uint8_t> members(const StateSet& set) {
    budget_.spend_steps(table_.states);
    budget_.spend_words(16 + set.count() / 4);
    std::vector<uint8_t> states;
    for (int state = 0; state < table_.states; ++state) {
      if (set[state]) states.push_back(state);
    }
    return states;
  }

  std::vector<Step> find_steps(uint32_t demand) {
    if (!table_.any_order) return {{members(table_.sets[links_[demand].set]), links_[demand].rest}};
    std::vector<uint32_t> sets;
    for (; demand != none; demand = links_[demand].rest) sets.push_back(links_[demand].set);
    std::vector<Step> steps;
    for (size_t used = 0; used < sets.size(); ++used) {
      if (used > 0 && sets[used] == sets[used - 1]) continue;
      // Where a narrower set would do, it is never worse to use that one up.
      const StateSet& set = table_.sets[sets[used]];
      StateSet states = set;
      for (const uint32_t other : sets) {
        if (other != sets[used] && (table_.sets[other] & ~set).none())
          states &= ~table_.sets[other];
      }
      std::vector<uint32_t> rest = sets;
      rest.erase(rest.begin() + static_cast<ptrdiff_t>(used));
      steps.push_back({members(states), of(rest)});
    }
    return steps;
  }

  const Table& table_;
  Budget& budget_;
  std::deque<Link> links_{1};  // A deque, so that steps() stays valid as it grows.
  std::unordered_map<uint64_t, uint32_t> numbers_;
};

// A number above, and a state in the lowest byte.
constexpr char32_t tagged(uint32_t number, uint8_t state) { return number << 8 | state; }
constexpr uint32_t number_in(char32_t item) { return item >> 8; }
constexpr uint8_t state_in(char32_t item) { return item & 255; }

class Compiler {
 public:
  explicit Compiler(const Table& table)
      : table_(table), builder_(table.states, table.places.size() > 4 ? 8 : 4) {}

  RuleTree run() {
    std::vector<Numbers> by_centre(table_.states);
    for (const Transition& transition : table_.transitions) {
      const char32_t candidate = tagged(demand_of(transition), transition.result);
      const StateSet& centres = table_.sets[transition.centre];
      budget_.spend_words(centres.count());
      for (int centre = 0; centre < table_.states; ++centre) {
        if (centres[centre]) by_centre[centre] += candidate;
      }
    }
    Numbers roots;
    for (int centre = 0; centre < table_.states; ++centre) {
      const uint32_t root = branch(std::move(by_centre[centre]));
      if (root != unchanged) roots += tagged(root, centre);
    }
    return builder_.take(merged(table_.places.size() > 4 ? 0 : 4, roots));
  }

 private:
  // A branch decides for one state of the centre. The first is no match, at any depth, and the next
  // 256 are the results.
  static constexpr uint32_t unchanged = 0;
  static constexpr uint32_t first_result = 1;
  static constexpr uint32_t first_fork = first_result + Rule::most_states;

  uint32_t demand_of(const Transition& transition) {
    std::vector<uint32_t> sets;
    for (const int place : tree_order) {
      const auto found = std::ranges::find(table_.places, place);
      if (found == table_.places.end()) continue;
      sets.push_back(transition.neighbours[found - table_.places.begin()]);
    }
    if (table_.any_order) std::ranges::sort(sets);
    return demands_.of(sets);
  }

  // Drops the candidates that an earlier one hides, and sorts those whose order does not matter.
  void simplify(Numbers& candidates) {
    last_seen_.resize(demands_.size());
    ++round_;
    size_t kept = 0;
    for (const char32_t candidate : candidates) {
      if (std::exchange(last_seen_[number_in(candidate)], round_) == round_) continue;
      candidates[kept++] = candidate;
      if (demands_.always_met(number_in(candidate))) break;
    }
    candidates.resize(kept);
    for (auto run = candidates.begin(); run != candidates.end();) {
      const auto end = std::find_if(run, candidates.end(), [&](char32_t candidate) {
        return state_in(candidate) != state_in(*run);
      });
      std::sort(run, end);
      run = end;
    }
  }

  // Candidates are demands, tagged with their results.
  uint32_t branch(Numbers candidates) {
    if (candidates.empty()) return unchanged;
    if (number_in(candidates[0]) == Demands::none) return first_result + state_in(candidates[0]);
    budget_.spend_steps(16 + 4 * candidates.size());
    simplify(candidates);
    if (const auto found = branches_.find(candidates); found != branches_.end()) {
      return found->second;
    }
    std::vector<Numbers> after(table_.states);
    for (const char32_t candidate : candidates) {
      for (const auto& [states, rest] : demands_.steps(number_in(candidate))) {
        budget_.spend_steps(states.size());
        for (const uint8_t state : states) after[state] += tagged(rest, state_in(candidate));
      }
    }
    Numbers fork(table_.states, unchanged);
    for (int state = 0; state < table_.states; ++state) {
      const bool as_before = state > 0 && after[state] == after[state - 1];
      fork[state] = as_before ? fork[state - 1] : branch(after[state]);
    }
    const auto [found, is_new] = fork_numbers_.try_emplace(fork, first_fork + forks_.size());
    if (is_new) forks_.push_back(&found->first);
    budget_.spend_steps(4 * fork.size());
    budget_.spend_words(32 + candidates.size() + (is_new ? fork.size() : 0));
    return branches_[std::move(candidates)] = found->second;
  }

  // Parts are branches, tagged with their centres.
  uint32_t merged(size_t turn, const Numbers& parts) {
    if (const auto found = merged_[turn].find(parts); found != merged_[turn].end()) {
      return found->second;
    }
    budget_.spend_words(32 + parts.size());
    std::vector<uint32_t> entries(table_.states);
    if (turn + 1 == tree_order.size()) {
      for (int centre = 0; centre < table_.states; ++centre) entries[centre] = centre;
      for (const char32_t part : parts) entries[state_in(part)] = number_in(part) - first_result;
    } else if (std::ranges::count(table_.places, tree_order[turn]) == 0) {
      std::ranges::fill(entries, merged(turn + 1, parts));
    } else {
      budget_.spend_steps((4 + parts.size()) * table_.states);
      Numbers before;
      for (int state = 0; state < table_.states; ++state) {
        Numbers after;
        for (const char32_t part : parts) {
          const uint32_t next = (*forks_[number_in(part) - first_fork])[state];
          if (next != unchanged) after += tagged(next, state_in(part));
        }
        entries[state] =
            state > 0 && after == before ? entries[state - 1] : merged(turn + 1, after);
        before = std::move(after);
      }
    }
    budget_.spend_steps(8 * entries.size());
    const uint32_t node = builder_.node(entries);
    check_tree_size(builder_.size());
    return merged_[turn][parts] = node;
  }

  const Table& table_;
  Budget budget_;
  Demands demands_{table_, budget_};
  std::vector<uint32_t> last_seen_;  // By demand, a round of simplify().
  uint32_t round_ = 0;
  std::unordered_map<Numbers, uint32_t> branches_;
  std::unordered_map<Numbers, uint32_t> fork_numbers_;  // A fork is a branch for each state.
  std::vector<const Numbers*> forks_;
  std::array<std::unordered_map<Numbers, uint32_t>, tree_order.size()> merged_;
  TreeBuilder builder_;
};

}  // namespace

RuleTree compile(const Table& table) { return Compiler(table).run(); }

void check_tree_size(size_t entries) {
  if (entries <= most_tree_entries) return;
  throw Error(fmt::format("the rule's tree has over {} entries", most_tree_entries));
}

}  // namespace warplife::rules
