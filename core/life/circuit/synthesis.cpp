#include "core/life/circuit/synthesis.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

namespace warplife::circuit {
namespace {

// Where these wires spell `pattern`, the first being its highest bit.
Cases spelling(const Network& network, std::span<const int> wires, unsigned pattern) {
  Cases cases = ~Cases{};
  for (size_t i = wires.size(); i-- > 0; pattern /= 2) {
    const Cases& value = network.value(wires[i]);
    cases = cases & (pattern % 2 != 0 ? value : ~value);
  }
  return cases;
}

unsigned any_of(const Cases& cases, Dice& dice) {
  const int start = dice.below(Rule::neighbourhoods);
  size_t word = start / 64;
  while (cases.words[word] == 0) word = (word + 1) % cases.words.size();
  return 64 * word + (start + std::countr_zero(std::rotr(cases.words[word], start % 64))) % 64;
}

// Looks for a few wires that a goal is a function of.
//
// They will do unless two neighbourhoods clash: the goal tells them apart, and the wires do not.
// Each clash that turns up is kept, as the set of candidates that would settle it. A dozen such
// words then rule out nearly every other choice, without a look at any truth table.
class InputSearch {
 public:
  static constexpr size_t most_candidates = 64;

  InputSearch(const Network& network, const Goal& goal, std::span<const int> candidates, Dice& dice)
      : network_(network), goal_(goal), candidates_(candidates), dice_(dice) {
    clashes_.reserve(most_candidates);
  }

  std::span<const int> chosen() const { return {chosen_.data(), count_}; }

  // Adds up to `more` of the `allowed` candidates to those that are `taken`.
  bool extend(int more, uint64_t taken = 0, uint64_t allowed = ~uint64_t{0}) {
    uint64_t options = 0;
    bool settled = true;
    for (const uint64_t clash : clashes_) {
      if ((clash & taken) != 0) continue;
      options = settled ? clash & allowed : options & clash;
      settled = false;
      if (more > 1 || options == 0) break;  // Only the last wire has to settle them all.
    }
    if (settled) {
      if (!find_clash()) return true;
      options = clashes_.back() & allowed;
    }
    while (more > 0 && options != 0) {
      const uint64_t option = options & -options;
      chosen_[count_++] = candidates_[std::countr_zero(option)];
      if (extend(more - 1, taken | option, allowed)) return true;
      --count_;
      options ^= option;
      allowed ^= option;
    }
    return false;
  }

 private:
  bool find_clash() {
    const unsigned patterns = 1U << count_;
    const unsigned first = dice_.below(patterns);
    for (unsigned i = 0; i < patterns; ++i) {
      const Goal part = goal_.within(spelling(network_, chosen(), i ^ first));
      if (!part.set.any() || !part.clear.any()) continue;
      const unsigned set = any_of(part.set, dice_);
      const unsigned clear = any_of(part.clear, dice_);
      uint64_t settle = 0;
      for (size_t index = 0; index < candidates_.size(); ++index) {
        const Cases& value = network_.value(candidates_[index]);
        settle |= uint64_t{value.has(set) != value.has(clear)} << index;
      }
      clashes_.push_back(settle);
      return true;
    }
    return false;
  }

  const Network& network_;
  const Goal& goal_;
  std::span<const int> candidates_;
  Dice& dice_;
  std::vector<uint64_t> clashes_;
  std::array<int, 3> chosen_{};
  size_t count_ = 0;
};

}  // namespace

// The goal must be a function of these wires. The table's spare entries are left to chance.
int Synthesis::gate_on(std::span<const int> wires, const Goal& goal) {
  if (wires.empty()) return network_.add({.table = Gate::differ});
  const int repeats = 8 >> wires.size();
  Gate gate;
  for (unsigned pattern = 1; pattern < 1U << wires.size(); ++pattern) {
    const Goal part = goal.within(spelling(network_, wires, pattern));
    if (part.set.any() || (!part.clear.any() && dice_.below(2) == 0)) {
      gate.table |= ((1 << repeats) - 1) << pattern * repeats;
    }
  }
  for (size_t i = 0; i < gate.inputs.size(); ++i) gate.inputs[i] = wires[i % wires.size()];
  switch (gate.table) {
    case 0:
      return gate_on({}, goal);
    case 0xF0:
      return wires[0];
    case 0xCC:
      return wires[1];
    case 0x30:  // Only the first.
      return network_.add({{gate.inputs[1], gate.inputs[0], gate.inputs[1]}, Gate::only_second});
    default:
      return network_.add(gate);
  }
}

std::optional<int> Synthesis::one_gate(Goal goal, std::span<const int> wires) {
  goal.clear.add(0);
  std::vector<int> candidates(wires.begin(), wires.end());
  const size_t count = std::min(candidates.size(), InputSearch::most_candidates);
  for (size_t i = 0; i < count; ++i) {
    std::swap(candidates[i], candidates[i + dice_.below(candidates.size() - i)]);
  }
  InputSearch search(network_, goal, {candidates.data(), count}, dice_);
  if (!search.extend(1) && !search.extend(inputs_)) return std::nullopt;
  std::vector<int> inputs(search.chosen().begin(), search.chosen().end());
  std::ranges::sort(inputs);
  return gate_on(inputs, goal);
}

// Wherever the outer wires leave the goal open, the inner gate gives it or its opposite.
std::optional<int> Synthesis::two_gates(const Goal& goal, std::span<const int> outer,
                                        std::span<const int> wires) {
  Goal inner;
  for (unsigned pattern = 0; pattern < 1U << outer.size(); ++pattern) {
    Goal part = goal.within(spelling(network_, outer, pattern));
    if (pattern == 0) part.clear.add(0);
    if (!part.set.any() || !part.clear.any()) continue;
    if (pattern != 0 && dice_.below(2) == 0) std::swap(part.set, part.clear);
    inner = {inner.set | part.set, inner.clear | part.clear};
  }
  const std::optional<int> wire = one_gate(inner, wires);
  if (!wire) return std::nullopt;
  std::vector<int> inputs(outer.begin(), outer.end());
  inputs.push_back(*wire);
  return gate_on(inputs, goal);
}

// The wire whose two sides are the least mixed, by Gini's measure and a little luck.
int Synthesis::best_question(const Goal& goal) {
  const int64_t set = goal.set.count();
  const int64_t clear = goal.clear.count();
  const auto mixture = [](int64_t a, int64_t b) { return 1024 * a * b / (a + b); };
  int best = 0;
  int64_t least = std::numeric_limits<int64_t>::max();
  for (int wire = 0; wire < network_.wires(); ++wire) {
    const Goal part = goal.within(network_.value(wire));
    const int64_t a = part.set.count();
    const int64_t b = part.clear.count();
    if (a + b == 0 || a + b == set + clear) continue;
    const int64_t score = (mixture(a, b) + mixture(set - a, clear - b)) * (64 + dice_.below(8));
    if (score < least) std::tie(best, least) = std::pair(wire, score);
  }
  return best;
}

int Synthesis::tree(const Goal& goal) {
  std::vector<int> wires(network_.wires());
  std::iota(wires.begin(), wires.end(), 0);
  if (const std::optional<int> wire = one_gate(goal, wires)) return *wire;

  // A goal that is set throughout still has to be told from the empty neighbourhood.
  const int question = best_question({goal.set, goal.clear.any() ? goal.clear : Cases{{1}}});
  const Cases yes = network_.value(question);
  const int if_no = tree(goal.within(~yes));
  const Cases wrong = (goal.set & ~network_.value(if_no)) | (goal.clear & network_.value(if_no));
  const Goal mend{wrong, (goal.set | goal.clear) & ~wrong};
  const int if_yes = mend.within(yes).clear.any() ? tree(mend.within(yes)) : question;
  if (inputs_ == 3) return gate_on(std::array{question, if_no, if_yes}, goal);
  return gate_on(std::array{if_no, gate_on(std::array{question, if_yes}, mend)}, goal);
}

}  // namespace warplife::circuit
