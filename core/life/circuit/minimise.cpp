// The search for a small circuit.
//
// Most rules that people use count neighbours, but for a few neighbourhoods. So it starts from
// adders, the nearest rule that only counts, and a decision tree for the difference. Then it
// anneals: it takes a gate, works out where its value matters, and makes that another way. Gates
// that nothing needs any more drop out.
#include <algorithm>
#include <bit>
#include <map>
#include <mutex>

#include "core/life/circuit/circuit.hpp"
#include "core/life/circuit/synthesis.hpp"

namespace warplife {
namespace {

using namespace circuit;

constexpr uint8_t parity = 0x96;
constexpr uint8_t majority = 0xE8;

constexpr int drafts = 6;
constexpr int odds_against_growing = 5;

Gate gate_of(uint8_t table, int a, int b, int c = 0) {
  return {{static_cast<uint16_t>(a), static_cast<uint16_t>(b), static_cast<uint16_t>(c)}, table};
}

// Gates that add three wires, if the first gate's output is `first`. The last two give the ones and
// the twos.
std::vector<Gate> adder(GateInputs inputs, int a, int b, int c, int first) {
  if (inputs == GateInputs::three) return {gate_of(parity, a, b, c), gate_of(majority, a, b, c)};
  return {gate_of(Gate::differ, a, c), gate_of(Gate::differ, a, b),
          gate_of(Gate::either, first, first + 1), gate_of(Gate::differ, first, b),
          gate_of(Gate::differ, first + 2, first + 3)};
}

// The binary digits of the number of live cells.
void add_total(Network& network, GateInputs inputs) {
  const int row = network.row_wires();
  const auto add_down = [&](int wire) {
    for (const Gate& gate : adder(inputs, wire, wire + row, wire + 2 * row, network.wires())) {
      network.add(gate);
    }
    return network.wires() - 2;
  };
  const int carry = add_down(row - 2) + 1;
  const int twos = add_down(row - 1);
  network.add(gate_of(Gate::differ, carry, twos));
  network.add(gate_of(Gate::differ, twos + 1, network.add(gate_of(Gate::both, carry, twos))));
}

Cases nearest_life_like(const Cases& rule) {
  std::array<Cases, 20> classes;
  for (unsigned cells = 0; cells < Rule::neighbourhoods; ++cells) {
    classes[2 * std::popcount(cells) + ((cells & Rule::centre) != 0 ? 1 : 0)].add(cells);
  }
  Cases nearest;
  for (const Cases& alike : classes) {
    if (2 * (alike & rule).count() > alike.count()) nearest = nearest | alike;
  }
  return nearest;
}

Network first_draft(const Cases& rule, bool by_counting, GateInputs inputs, Dice& dice) {
  Network network(adder(inputs, 0, 1, 2, 3));
  Synthesis synthesis(network, inputs, dice);
  if (by_counting) {
    add_total(network, inputs);
    const Cases nearest = nearest_life_like(rule);
    synthesis.tree({nearest, ~nearest});
  }
  network.prune(synthesis.tree({rule, ~rule}), {});
  return network;
}

// Another wire that can stand for this one, and does without one of its inputs.
std::optional<int> stand_in(Network& network, int wire, GateInputs inputs, Dice& dice) {
  const int arity = static_cast<int>(inputs);
  const auto input_of = [&](int each) { return network.gate(each).inputs[dice.below(arity)]; };
  std::vector<int> wires;
  const Goal goal = network.goal_of(wire, wires);
  const int dropped = input_of(wire);
  std::erase(wires, dropped);
  Synthesis synthesis(network, inputs, dice);
  if (const std::optional<int> found = synthesis.one_gate(goal, wires)) return found;

  // It may take two gates to get somewhere better. Wires near this one are the likeliest to help.
  std::vector<int> outer(arity - 1);
  for (int& each : outer) {
    each = input_of(wire);
    if (each != dropped && dice.below(4) != 0) continue;
    const bool near = each >= network.first_gate() && dice.below(4) != 0;
    each = near ? input_of(each) : wires[dice.below(wires.size())];
  }
  return synthesis.two_gates(goal, outer, wires);
}

int cost_of(const Network& network) { return network.cost(network.wires() - 1, {}); }

// Returns the smallest network that it came across.
Network annealed(Network network, GateInputs inputs, int work, Dice& dice) {
  Network best = network;
  int cost = cost_of(network);
  int least = cost;
  for (; work > 0; work -= network.wires()) {
    const int wires = network.wires();
    const int wire = network.first_gate() + dice.below(wires - network.first_gate());
    const Network::Swap swap{wire, stand_in(network, wire, inputs, dice).value_or(wire)};
    const int new_cost = swap.to == wire ? cost : network.cost(wires - 1, swap);
    if (swap.to == wire || (new_cost > cost && dice.below(odds_against_growing) != 0)) {
      network.truncate(wires);
      continue;
    }
    network.prune(wires - 1, swap);
    cost = new_cost;
    if (cost < least) std::tie(best, least) = std::pair(network, cost);
  }
  return best;
}

// A step costs as much work as the network has wires. A rule that only counts needs few, and with
// two inputs they are three times as quick.
int work_for(const Cases& rule, GateInputs inputs) {
  if (nearest_life_like(rule).words == rule.words) return 48'000;
  return inputs == GateInputs::two ? 720'000 : 240'000;
}

// Half of the work goes on several drafts, and half on the best of them.
RuleGates search(const Cases& rule, GateInputs inputs) {
  const int work = work_for(rule, inputs);
  Dice dice;
  std::vector<Network> tried;
  tried.reserve(drafts);
  for (int draft = 0; draft < drafts; ++draft) {
    // Counting is no help to some rules, such as the hexagonal ones, so one draft does without.
    tried.push_back(
        annealed(first_draft(rule, draft > 0, inputs, dice), inputs, work / 2 / drafts, dice));
  }
  return annealed(*std::ranges::min_element(tried, {}, cost_of), inputs, work / 2, dice).gates();
}

}  // namespace

// Remembered, because the window makes a new engine for every timing and every new board.
RuleGates minimised_gates(const Rule& rule, GateInputs inputs) {
  static std::mutex mutex;
  // Never destroyed: a reader that was abandoned may still be at work when the program ends.
  static auto& known = *new std::map<std::pair<Rule::Table, GateInputs>, RuleGates>;
  const std::pair key(rule.table(), inputs);
  {
    const std::scoped_lock lock(mutex);
    if (const auto found = known.find(key); found != known.end()) return found->second;
  }
  RuleGates gates = search({rule.table()}, inputs);
  const std::scoped_lock lock(mutex);
  return known.emplace(key, std::move(gates)).first->second;
}

}  // namespace warplife
