// One soup, from its first cells to its clusters. This is the quick way, for soups that end in
// periods which divide six, and ships. It guesses nothing: any other soup is given up.
#pragma once

#include "core/soups/settle/ash.hpp"
#include "core/soups/settle/fleet.hpp"

namespace warplife::search {

// Changes that are the same a long time apart are probably an oscillator of another period.
template <typename Patches>
WARPLIFE_PORTABLE unsigned fingerprint(const Patches& changes) {
  unsigned sum = 0;
  for (int i = 0; i < changes.size(); ++i) {
    const Patch patch = changes[i];
    sum += ((patch.left * 1021U + patch.top) * 61 + patch.width()) * 59 + patch.height();
  }
  return sum;
}

// Returns a generation by which it has settled, or given_up.
template <typename Machine>
WARPLIFE_PORTABLE int run_out(Field<Machine>& field, Fleet<Machine>& fleet) {
  constexpr int rounds_a_lift = 6;
  constexpr int rounds_a_fingerprint = 20;
  unsigned last_fingerprint = 0;
  for (int round = 0; round * round_generations < Machine::limits.generations; ++round) {
    if (round % rounds_a_lift == rounds_a_lift - 1) fleet.lift(field, round);
    fleet.recall(field, round);
    if (field.outgrown()) break;
    if (field.changes().size() == 0) return round * round_generations;
    if (round % rounds_a_fingerprint == 0) {
      const unsigned print = fingerprint(field.changes());
      if (print == last_fingerprint) break;
      last_fingerprint = print;
    }
    for (int half = 0; half < 2; ++half) field.step();
  }
  return given_up;
}

// The soup is in the window's top-left. Returns as run_out does; if it gives up, what the machine
// has found counts for nothing.
template <typename Machine>
WARPLIFE_PORTABLE int settle(Machine& machine, typename Machine::Space& space, Patch* patches,
                             const typename Machine::Window& soup) {
  Field<Machine> field(machine, space, patches);
  Fleet<Machine> fleet(machine, space);
  constexpr int corner = (Machine::limits.side - window_side) / 2;
  const Patch box = machine.bounds(soup);
  if (box.empty()) return 0;
  field.edit({corner, corner}, soup, box);

  const int generation = run_out(field, fleet);
  bool whole = generation != given_up && take_ash(machine, field);
  for (int i = 0; whole && i < fleet.size(); ++i) {
    const typename Machine::Window cells = fleet.cells_of(i);
    whole = machine.found(cells, machine.bounds(cells));
  }
  field.wipe();
  return whole ? generation : given_up;
}

}  // namespace warplife::search
