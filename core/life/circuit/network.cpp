#include "core/life/circuit/network.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace warplife::circuit {
namespace {

Cases output_of(uint8_t table, const Cases& a, const Cases& b, const Cases& c) {
  switch (table) {
    case Gate::both:
      return a & b;
    case Gate::either:
      return a | b;
    case Gate::differ:
      return a ^ b;
    case Gate::only_second:
      return ~a & b;
    default:
      break;
  }
  const auto pick = [](uint64_t by, uint64_t set, uint64_t clear) {
    return clear ^ (by & (set ^ clear));
  };
  const auto entry = [=](int index) { return -uint64_t{(table >> index & 1) != 0}; };
  Cases output;
  for (size_t i = 0; i < output.words.size(); ++i) {
    const auto by_c = [&](int even) { return pick(c.words[i], entry(even + 1), entry(even)); };
    output.words[i] =
        pick(a.words[i], pick(b.words[i], by_c(6), by_c(4)), pick(b.words[i], by_c(2), by_c(0)));
  }
  return output;
}

Gate rewired(Gate gate, auto new_wire) {
  for (uint16_t& input : gate.inputs) input = new_wire(input);
  return gate;
}

}  // namespace

int Cases::count() const {
  int total = 0;
  for (const uint64_t word : words) total += std::popcount(word);
  return total;
}

Network::Network(std::vector<Gate> of_row) : of_row_(std::move(of_row)) {
  for (int row = 0; row < 3; ++row) {
    const int first = wires();
    for (int column = 0; column < 3; ++column) {
      Cases& alive = nodes_.emplace_back().value;
      for (unsigned cells = 0; cells < Rule::neighbourhoods; ++cells) {
        if ((cells >> (8 - 3 * row - column) & 1) != 0) alive.add(cells);
      }
    }
    for (const Gate& each : of_row_) add(rewired(each, [=](int wire) { return first + wire; }));
  }
}

int Network::add(const Gate& gate) {
  const auto [a, b, c] = gate.inputs;
  nodes_.push_back({gate, output_of(gate.table, value(a), value(b), value(c))});
  return wires() - 1;
}

// Inverts the wire, and sees where the output follows.
Goal Network::goal_of(int wire, std::vector<int>& independent) const {
  independent.resize(wire);
  std::iota(independent.begin(), independent.end(), 0);
  std::vector<Cases> changed{~value(wire)};
  changed.reserve(wires() - wire);
  std::vector<int> place(wires(), -1);  // In `changed`.
  place[wire] = 0;
  const auto now = [&](int each) -> const Cases& {
    return place[each] < 0 ? value(each) : changed[place[each]];
  };
  for (int later = wire + 1; later < wires(); ++later) {
    const auto [a, b, c] = gate(later).inputs;
    if (place[a] < 0 && place[b] < 0 && place[c] < 0) {
      independent.push_back(later);
    } else {
      changed.push_back(output_of(gate(later).table, now(a), now(b), now(c)));
      place[later] = static_cast<int>(changed.size()) - 1;
    }
  }
  return Goal{value(wire), ~value(wire)}.within(now(wires() - 1) ^ value(wires() - 1));
}

std::vector<int> Network::needed(int output, Swap swap) const {
  std::vector<int> order;
  order.reserve(wires());
  std::vector<uint8_t> seen(wires());
  for (int row = 0; row < 3; ++row) std::fill_n(&seen[row * row_wires()], 3, 1);
  const auto visit = [&](const auto& again, int wire) -> void {
    if (wire == swap.from) wire = swap.to;
    if (seen[wire] != 0) return;
    seen[wire] = 1;
    for (const int input : gate(wire).inputs) again(again, input);
    order.push_back(wire);
  };
  visit(visit, output);
  return order;
}

int Network::cost(int output, Swap swap) const {
  int gates = 0;
  unsigned row_gates = 0;
  for (const int wire : needed(output, swap)) {
    if (wire >= first_gate()) {
      ++gates;
    } else {
      row_gates |= 1U << wire % row_wires();
    }
  }
  return gates + std::popcount(row_gates);
}

void Network::prune(int output, Swap swap) {
  std::vector<int> moved(wires());
  std::iota(moved.begin(), moved.end(), 0);
  const auto new_wire = [&](int wire) { return moved[wire == swap.from ? swap.to : wire]; };
  std::vector<Gate> kept;
  kept.reserve(wires());
  for (const int wire : needed(output, swap)) {
    if (wire < first_gate()) continue;
    moved[wire] = first_gate() + static_cast<int>(kept.size());
    kept.push_back(rewired(gate(wire), new_wire));
  }
  // The output has to be a gate, even where the rule only copies a cell.
  if (kept.empty())
    kept.push_back(rewired({.table = Gate::both}, [&](int) { return new_wire(output); }));
  truncate(first_gate());
  for (const Gate& each : kept) add(each);
}

RuleGates Network::gates() const {
  std::vector<bool> used(row_wires());
  for (const int wire : needed(wires() - 1, {})) {
    if (wire < first_gate()) used[wire % row_wires()] = true;
  }
  RuleGates result;
  std::vector<int> in_row{0, 1, 2};
  for (const Gate& each : of_row_) {
    const bool keep = used[in_row.size()];
    in_row.push_back(result.row_wires());
    if (keep) result.of_row.push_back(rewired(each, [&](int wire) { return in_row[wire]; }));
  }
  const auto new_wire = [&](int wire) {
    if (wire >= first_gate()) return wire - first_gate() + 3 * result.row_wires();
    return wire / row_wires() * result.row_wires() + in_row[wire % row_wires()];
  };
  for (int wire = first_gate(); wire < wires(); ++wire) {
    result.of_square.push_back(rewired(gate(wire), new_wire));
  }
  return result;
}

}  // namespace warplife::circuit
