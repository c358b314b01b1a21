// Meeting a goal with new gates, out of the wires that a network has already.
//
// No rule has B0, so every wire here is clear in the empty neighbourhood. That costs no gates, and
// leaves just the four kinds of two-input gate that are one instruction everywhere.
#pragma once

#include <optional>
#include <random>
#include <span>

#include "core/life/circuit/network.hpp"

namespace warplife::circuit {

// The standard fixes this generator's numbers, but not those of its distributions.
class Dice {
 public:
  int below(size_t limit) { return static_cast<int>(uint64_t{generator_()} * limit >> 31); }

 private:
  std::minstd_rand generator_;
};

class Synthesis {
 public:
  Synthesis(Network& network, GateInputs inputs, Dice& dice)
      : network_(network), inputs_(static_cast<int>(inputs)), dice_(dice) {}

  // One of the `wires`, or else one gate on them: any that meets the goal, if there is one.
  std::optional<int> one_gate(Goal goal, std::span<const int> wires);

  // A gate on the `outer` wires, which are one fewer than it takes, and on one_gate().
  std::optional<int> two_gates(const Goal& goal, std::span<const int> outer,
                               std::span<const int> wires);

  // A decision tree, which always meets it.
  int tree(const Goal& goal);

 private:
  int gate_on(std::span<const int> wires, const Goal& goal);
  int best_question(const Goal& goal);

  Network& network_;
  int inputs_;
  Dice& dice_;
};

}  // namespace warplife::circuit
