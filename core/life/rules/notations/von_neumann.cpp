// Von Neumann's automaton of 29 states, Nobili's with wire crossings, and Hutton's, in which a
// single wire can build and retract.
#include <fmt/format.h>

#include <array>
#include <bit>

#include "core/life/rule_tree.hpp"
#include "core/life/rules/notations.hpp"

namespace warplife::rules {
namespace {

// States 1 to 8 are sensitised: they have read the first pulses of the train that will build them.
constexpr int ground = 0;
constexpr int first_wire = 9;  // Four headings each of ordinary, excited, special and both.
constexpr int confluent = 25;  // It delays by two: add 1 for a pulse coming, and 2 for one leaving.
constexpr int crossing = 28;   // Add 1 for a pulse leaving sideways, and 2 for one up or down.

// Directions are 0 to 3: east, north, west, south.
constexpr int turned(int direction, int lefts) { return (direction + lefts) % 4; }

enum Kind { ordinary, special };

constexpr int wire(Kind kind, int heading, bool excited = false) {
  return first_wire + 8 * kind + 4 * excited + heading;
}
constexpr bool is_sensitised(int state) { return state > ground && state < first_wire; }
constexpr bool is_wire(int state) { return state >= first_wire && state < confluent; }
constexpr Kind kind_of(int state) { return state < wire(special, 0) ? ordinary : special; }
constexpr int heading_of(int state) { return (state - first_wire) % 4; }
constexpr bool is_excited(int state) { return (state - first_wire) / 4 % 2 == 1; }
constexpr bool is_idle_special(int state) {
  return is_wire(state) && state == wire(special, heading_of(state));
}

constexpr bool points_in(int state, int side) {
  return is_wire(state) && heading_of(state) == turned(side, 2);
}

constexpr bool emits(int state, int side) {
  return state > crossing ? ((state - crossing) >> side % 2 & 1) != 0 : state >= confluent + 2;
}

// What a cell's neighbours do to it. Each member but the first has a bit for each side.
struct Surroundings {
  std::array<int, 4> states{};
  std::array<unsigned, 2> inputs{};  // By kind: wires that point in,
  std::array<unsigned, 2> pulses{};  // and the excited ones among them.
  unsigned outputs = 0;              // The other wires.
  unsigned emitters = 0;             // Confluent cells that send a pulse this way.

  static constexpr unsigned sideways = 0b0101;
  static constexpr unsigned upright = 0b1010;

  void add(int side, int state) {
    states[side] = state;
    if (points_in(state, side)) {
      inputs[kind_of(state)] |= 1U << side;
      if (is_excited(state)) pulses[kind_of(state)] |= 1U << side;
    } else if (is_wire(state)) {
      outputs |= 1U << side;
    } else if (emits(state, side)) {
      emitters |= 1U << side;
    }
  }

  bool struck(Kind kind) const { return pulses[kind] != 0; }
  bool all_inputs_on() const { return struck(ordinary) && pulses[ordinary] == inputs[ordinary]; }
};

// A wire takes nothing from the cell that it points at.
unsigned behind(int state) { return ~(1U << heading_of(state)); }

bool is_fed(int state, const Surroundings& around) {
  return ((around.pulses[kind_of(state)] | around.emitters) & behind(state)) != 0;
}

int next_wire(int state, const Surroundings& around) {
  if (around.struck(kind_of(state) == ordinary ? special : ordinary)) return ground;
  return wire(kind_of(state), heading_of(state), is_fed(state, around));
}

int next_delay(int state, const Surroundings& around) {
  return confluent + 2 * (state % 2 == 0) + around.all_inputs_on();
}

int next_crossing(const Surroundings& around) {
  if (!around.struck(ordinary)) return confluent;
  return crossing + ((around.pulses[ordinary] & Surroundings::sideways) != 0) +
         2 * ((around.pulses[ordinary] & Surroundings::upright) != 0);
}

// A sensitised state is the train so far, as a binary number.
int longer_train(int state, bool pulse) { return 2 * state + pulse; }

int next_in_von_neumanns(int state, const Surroundings& around) {
  if (is_wire(state)) return next_wire(state, around);
  if (state >= confluent) return around.struck(special) ? ground : next_delay(state, around);
  constexpr std::array built = {wire(ordinary, 2), wire(ordinary, 3), wire(special, 0),
                                wire(special, 1),  wire(special, 2),  wire(special, 3),
                                confluent,         wire(ordinary, 0), wire(ordinary, 1)};
  const int train = longer_train(state, around.struck(ordinary) || around.struck(special));
  return train < first_wire ? train : built[train - first_wire];
}

int next_in_nobilis(int state, const Surroundings& around) {
  if (state < confluent || around.struck(special)) return next_in_von_neumanns(state, around);
  const auto on_both_axes = [](unsigned sides) {
    return (sides & Surroundings::sideways) != 0 && (sides & Surroundings::upright) != 0;
  };
  if (on_both_axes(around.inputs[ordinary]) && on_both_axes(around.outputs)) {
    return next_crossing(around);
  }
  if (state > crossing) state = confluent;
  // With no way out it is a memory.
  return around.outputs == 0 && !around.all_inputs_on() ? state : next_delay(state, around);
}

// Hutton's cells are built facing a way that is relative to the wire that builds them.
int huttons_construction(int state, const Surroundings& around) {
  int builder = ground;
  for (int heading = 3; heading >= 0; --heading) {
    const int side = turned(heading, 2);
    if (((around.pulses[ordinary] | around.pulses[special]) >> side & 1) != 0) {
      builder = around.states[side];
    }
  }
  const bool pulse = around.struck(ordinary);
  if (state == ground && !pulse && builder != ground) return wire(ordinary, heading_of(builder));
  const int train = longer_train(state, pulse);
  if (train < first_wire) return train;
  // No machine lets a train end with no builder, or 1011 end with a special one. These follow
  // Golly.
  if (builder == ground) return std::array{7, 17, 15, 8}[state - 5];
  if (train == 0b1011 && kind_of(builder) == special) return confluent + heading_of(builder);

  if (train == 0b1111) return confluent;
  constexpr std::array lefts = {2, 3, 0, 1, 2, 3, 0, 0, 1};
  return wire(train >= 0b1011 && train < 0b1111 ? special : ordinary,
              turned(heading_of(builder), lefts[train - first_wire]));
}

// The tip of an ordinary wire stays excited while it builds, and stands for a 0 by being special.
int huttons_wire(int state, const Surroundings& around) {
  const int heading = heading_of(state);
  const int ahead = around.states[heading];
  const bool excited = is_excited(state);
  if (kind_of(state) == ordinary) {
    if (around.struck(special)) return ground;
    const bool fed = is_fed(state, around);
    if (ahead == 0b111 && excited) return fed ? 1 : ground;
    if (!fed)
      return excited && ahead < 0b100 ? wire(special, heading, true) : wire(ordinary, heading);
    const bool retracts =
        ahead == 0b1000 || ahead == (excited ? 0b100 : 0b101) || is_idle_special(ahead);
    return retracts ? ground : wire(ordinary, heading, true);
  }
  if (excited && is_sensitised(ahead) && around.inputs[ordinary] != 0) {
    if (ahead <= 0b100) return around.struck(ordinary) ? wire(ordinary, heading, true) : state;
    return around.struck(ordinary) ? ground : wire(ordinary, heading);
  }
  if (excited && ahead == ground) return wire(special, heading, around.struck(special));
  return next_wire(state, around);
}

int next_in_huttons(int state, const Surroundings& around) {
  if (state < first_wire) return huttons_construction(state, around);
  if (is_wire(state)) return huttons_wire(state, around);
  if (around.struck(special)) return ground;
  const bool crossed = std::popcount(around.inputs[ordinary] | around.inputs[special]) == 2 &&
                       std::popcount(around.outputs) == 2;
  return state > crossing || (state == confluent && crossed) ? next_crossing(around)
                                                             : next_delay(state, around);
}

// One state for all that look alike from the next cell, so that few neighbourhoods are tried.
int as_seen(int state, int side) {
  if (state >= confluent) return emits(state, side) ? confluent + 2 : confluent;
  if (is_sensitised(state) && state < 0b100) return 1;
  if (!is_wire(state) || points_in(state, side)) return state;
  return wire(is_idle_special(state) ? special : ordinary, side);
}

RuleTree tree_for(int states, int (*next)(int, const Surroundings&)) {
  const auto see = [](uint64_t summary, int place, int state) {
    const int side = place == 5 ? 0 : place == 1 ? 1 : place == 3 ? 2 : 3;
    return summary | static_cast<uint64_t>(as_seen(state, side)) << 8 * side;
  };
  const auto decide = [next](uint64_t summary, int state) {
    Surroundings around;
    for (int side = 0; side < 4; ++side) around.add(side, summary >> 8 * side & 255);
    return next(state, around);
  };
  return build_tree(states, 4, {see, decide});
}

std::string name_of(int state) {
  if (state == ground) return "ground";
  if (is_sensitised(state)) return fmt::format("sensitised {:b}", state);
  if (is_wire(state)) {
    constexpr std::array headings = {"east", "north", "west", "south"};
    return fmt::format("{} wire {}{}", kind_of(state) == special ? "special" : "ordinary",
                       headings[heading_of(state)], is_excited(state) ? ", excited" : "");
  }
  constexpr std::array names = {"confluent",
                                "confluent, pulse coming",
                                "confluent, pulse leaving",
                                "confluent, pulses coming and leaving",
                                "crossing, pulse across",
                                "crossing, pulse up or down",
                                "crossing, both pulses"};
  return names[state - confluent];
}

// Idle wires are dark and pulses bright, in the hues that Golly's users know.
constexpr std::array<uint32_t, 32> colours = {
    0x000000, 0xF43F1E, 0xF9731C, 0xFB8A2B, 0xFCA13A, 0xFDB849, 0xFDCF58, 0xFEE267,
    0xFFF04A, 0x3B4FC8, 0x465BD2, 0x5267DC, 0x5E73E6, 0x3EE06A, 0x52E87A, 0x68F08C,
    0x80F8A0, 0xB02A37, 0xBC3541, 0xC8404B, 0xD44B55, 0xC65CFF, 0xCD6FFF, 0xD482FF,
    0xDB95FF, 0x14A07C, 0xFF9A5C, 0xFFF59A, 0x4DE8E8, 0x2FC4D8, 0x3AA8E0, 0xB8F4FF};

Rule rule_for(const char* name, int states, int (*next)(int, const Surroundings&)) {
  RuleFile file{.name = name,
                .tree = tree_for(states, next),
                .colours = {colours.begin(), colours.begin() + states}};
  for (int state = 0; state < states; ++state) file.names.push_back(name_of(state));
  return Rule(std::move(file));
}

std::optional<Rule> parse(std::string_view text) {
  const std::string name = lowered(text);
  if (name == "jvn29" || name == "jvn-29") {
    static const Rule rule = rule_for("JvN29", 29, next_in_von_neumanns);
    return rule;
  }
  if (name == "nobili32" || name == "jvn-32") {
    static const Rule rule = rule_for("Nobili32", 32, next_in_nobilis);
    return rule;
  }
  if (name == "hutton32" || name == "modjvn-32") {
    static const Rule rule = rule_for("Hutton32", 32, next_in_huttons);
    return rule;
  }
  return std::nullopt;
}

}  // namespace

Notation von_neumann_notation() { return {.example = "JvN29", .parse = parse}; }

}  // namespace warplife::rules
