// A circuit while it is being worked on: each wire beside its value in all 512 neighbourhoods.
#pragma once

#include <functional>

#include "core/life/circuit/circuit.hpp"

namespace warplife::circuit {

// A set of neighbourhoods, numbered as Rule numbers them.
struct Cases {
  Rule::Table words{};

  Cases operator&(const Cases& other) const { return with(other, std::bit_and()); }
  Cases operator|(const Cases& other) const { return with(other, std::bit_or()); }
  Cases operator^(const Cases& other) const { return with(other, std::bit_xor()); }
  Cases operator~() const {
    return with(*this, [](uint64_t word, uint64_t) { return ~word; });
  }

  bool has(unsigned cells) const { return (words[cells / 64] >> cells % 64 & 1) != 0; }
  void add(unsigned cells) { words[cells / 64] |= uint64_t{1} << cells % 64; }
  bool any() const {
    uint64_t all = 0;
    for (const uint64_t word : words) all |= word;
    return all != 0;
  }
  int count() const;

 private:
  Cases with(const Cases& other, auto combine) const {
    Cases result;
#pragma GCC unroll 8
    for (size_t i = 0; i < words.size(); ++i) result.words[i] = combine(words[i], other.words[i]);
    return result;
  }
};

// Where a wire has to be set, and where clear. Elsewhere it may be either.
struct Goal {
  Cases set;
  Cases clear;

  Goal within(const Cases& cases) const { return {set & cases, clear & cases}; }
};

class Network {
 public:
  // With the wires of the three rows, and no other gates yet.
  explicit Network(std::vector<Gate> of_row);

  int wires() const { return static_cast<int>(nodes_.size()); }
  int row_wires() const { return 3 + static_cast<int>(of_row_.size()); }
  int first_gate() const { return 3 * row_wires(); }
  const Gate& gate(int wire) const { return nodes_[wire].gate; }
  const Cases& value(int wire) const { return nodes_[wire].value; }

  int add(const Gate& gate);  // Returns its wire.
  void truncate(int wires) { nodes_.resize(wires); }

  // What a wire has to be for the output, which is the last wire, to stay as it is. `independent`
  // gets the wires that could help with that: those that do not depend on it.
  Goal goal_of(int wire, std::vector<int>& independent) const;

  struct Swap {
    int from = -1;
    int to = -1;
  };

  // How many gates `output` needs, with one wire taken for another.
  int cost(int output, Swap swap) const;

  // Makes that swap, and keeps only the gates that `output` needs.
  void prune(int output, Swap swap);

  RuleGates gates() const;

 private:
  struct Node {
    Gate gate;
    Cases value;
  };

  // The wires that `output` needs, each after its inputs.
  std::vector<int> needed(int output, Swap swap) const;

  std::vector<Gate> of_row_;
  std::vector<Node> nodes_;
};

}  // namespace warplife::circuit
