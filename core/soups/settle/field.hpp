// A soup on the plane, of which only what changes is computed.
//
// It goes six generations at a step, so still lifes, blinkers and pulsars all look unchanged, and
// cost nothing. What did change is kept as a few rectangles, and a window is laid over each. These
// windows float: on a fixed grid of tiles, a small fire would straddle two or four of them.
//
// There are two planes, for now and for a step ago. They differ only in those rectangles, so a step
// writes its windows into the older plane and swaps the two.
#pragma once

#include "core/soups/settle/machine.hpp"

namespace warplife::search {

inline constexpr int step_generations = 6;
// What a window gets right in a step, and the largest change that can spread no further than that.
inline constexpr int exact_side = window_side - 2 * step_generations;
inline constexpr int change_side = exact_side - 2 * step_generations;

template <typename Machine>
class Field {
 public:
  using Window = typename Machine::Window;
  using Patches = List<Patch, Machine::limits.patches>;
  static constexpr int side = Machine::limits.side;

  // The planes are zero, and `patches` has room for two lists.
  WARPLIFE_PORTABLE Field(const Machine& machine, typename Machine::Space& space, Patch* patches)
      : machine_(machine),
        now_{space.planes[0], side},
        before_{space.planes[1], side},
        changes_(patches),
        spare_(patches + Machine::limits.patches) {}

  constexpr Plane now() const { return now_; }
  constexpr Plane before() const { return before_; }
  constexpr const Patches& changes() const { return changes_; }
  constexpr Patch extent() const { return extent_; }  // It holds every live cell.
  // Once it is, the cells mean nothing, and all that is left to do is wipe().
  constexpr bool outgrown() const { return outgrown_; }

  // Makes the cells under a mask those of `cells`. They lie within `changed`, which fits a window.
  WARPLIFE_PORTABLE void edit(Spot corner, const Window& cells, Patch changed) {
    note(changed + corner);
    if (!outgrown_) machine_.store(now_, corner, cells, machine_.mask(changed));
  }

  WARPLIFE_PORTABLE void step() {
    const Patches todo = changes_;
    changes_ = spare_;
    for (int i = 0; i < todo.size(); ++i) {
      const Patch reach = todo[i].grown(step_generations);
      const Spot corner = reach.grown(step_generations).corner();
      const Window old_cells = machine_.load(now_, corner);
      const Window cells = machine_.advanced(old_cells, step_generations);
      const Window exact = machine_.mask(reach - corner);
      machine_.store(before_, corner, cells, exact);
      Window changed = (cells ^ old_cells) & exact;
      note_all(changed, corner);
    }
    spare_ = todo;
    spare_.shrink_to(0);
    const Plane older = now_;
    now_ = before_;
    before_ = older;
  }

  // Shrinks the extent to the live cells' bounds.
  WARPLIFE_PORTABLE void measure() {
    Patch live = nowhere();
    for (int x = extent_.left & -window_side; x < extent_.right; x += window_side) {
      for (int y = extent_.top; y < extent_.bottom; y += window_side) {
        live = live | (machine_.bounds(machine_.load(now_, {x, y})) + Spot{x, y});
      }
    }
    extent_ = live.empty() ? nowhere() : live;
  }

  // Leaves the words zero for the next soup.
  WARPLIFE_PORTABLE void wipe() const {
    const Patch used = touched_.grown(step_generations);
    const Window all = machine_.mask(square_at({0, 0}, window_side));
    for (int x = used.left & -window_side; x < used.right; x += window_side) {
      for (int y = used.top; y < used.bottom; y += window_side) {
        machine_.store(now_, {x, y}, Window{}, all);
        machine_.store(before_, {x, y}, Window{}, all);
      }
    }
  }

 private:
  // Cuts them into pieces that a window can follow.
  WARPLIFE_PORTABLE void note_all(Window& changed, Spot corner) {
    for (Patch rest = machine_.bounds(changed); !rest.empty(); rest = machine_.bounds(changed)) {
      if (rest.fits(change_side)) return note(rest + corner);
      Window part = changed;
      if (rest.width() > change_side) {
        part = part & machine_.mask({0, 0, rest.left + rest.width() / 2, window_side});
        rest = machine_.bounds(part);
      }
      if (rest.height() > change_side) {
        part = part & machine_.mask({0, 0, window_side, rest.top + rest.height() / 2});
        rest = machine_.bounds(part);
      }
      note(rest + corner);
      changed = changed ^ part;
    }
  }

  // Changes share a window where they can.
  WARPLIFE_PORTABLE void note(Patch change) {
    // No window that is laid near a cell in here leaves the plane.
    constexpr Patch allowed{48, 48, side - 72, side - 72};
    const int host = machine_.first_where(
        changes_.size(), [&](int i) { return (changes_[i] | change).fits(change_side); });
    if (!allowed.holds(change) || (host == changes_.size() && changes_.full())) {
      outgrown_ = true;
      return;
    }
    if (host < changes_.size()) {
      machine_.write(changes_[host], changes_[host] | change);
    } else {
      machine_.write(changes_.add(), change);
    }
    extent_ = extent_ | change;
    touched_ = touched_ | change;
  }

  const Machine& machine_;
  Plane now_;
  Plane before_;
  Patches changes_;
  Patches spare_;
  Patch extent_ = nowhere();
  Patch touched_ = nowhere();
  bool outgrown_ = false;
};

}  // namespace warplife::search
