// Ships that are leaving a soup. On the plane each would keep a window busy for ever, so they are
// lifted off it, and only their courses are followed. One that anything might yet meet is put back.
//
// No ship is known beforehand. Any lone group of cells is one if it has moved after a round of
// twelve generations, which takes in the periods 2, 3, 4, 6 and 12 of any rule.
#pragma once

#include "core/soups/settle/field.hpp"

namespace warplife::search {

inline constexpr int round_generations = 2 * step_generations;

template <typename Machine>
class Fleet {
 public:
  using Window = typename Machine::Window;

  WARPLIFE_PORTABLE Fleet(const Machine& machine, typename Machine::Space& space)
      : machine_(machine),
        hangar_{space.hangar, window_side * Machine::limits.ships},
        ships_(space.ships) {}

  constexpr int size() const { return ships_.size(); }
  WARPLIFE_PORTABLE Window cells_of(int ship) const {
    return machine_.load(hangar_, {0, ship * window_side});
  }

  // Peels ships off the outside of the field. Call recall() next: they may not be leaving.
  WARPLIFE_PORTABLE void lift(Field<Machine>& field, int round) {
    for (int had = -1; had < size();) {
      had = size();
      field.measure();
      for (int i = 0; i < field.changes().size(); ++i) lift_from(field, field.changes()[i], round);
    }
  }

  // Puts back the ships that something might reach in this round, or that are heading for it.
  WARPLIFE_PORTABLE void recall(Field<Machine>& field, int round) {
    while (!field.outgrown()) {
      const Patch reach = field.extent().grown(round_generations);
      const int i = machine_.first_where(size(), [&](int j) {
        return !parting(ships_[j].wake + ships_[j].drift * round, reach, ships_[j].drift);
      });
      if (i == size()) return;
      const Window cells = cells_of(i);
      field.edit(ships_[i].corner + ships_[i].drift * round, cells, machine_.bounds(cells));
      keep(i, ships_[size() - 1], cells_of(size() - 1));
      ships_.shrink_to(size() - 1);
    }
  }

 private:
  // Looks at the newborn cells on the rim of the field's extent.
  WARPLIFE_PORTABLE void lift_from(Field<Machine>& field, Patch change, int round) {
    const Patch inside = field.extent().grown(-1);
    if (inside.holds(change)) return;
    const Spot corner = change.corner();
    Window leads = without(machine_.load(field.now(), corner),
                           machine_.load(field.before(), corner) | machine_.mask(inside - corner)) &
                   machine_.mask(change - corner);
    for (Patch rest = machine_.bounds(leads); !rest.empty(); rest = machine_.bounds(leads)) {
      const Patch tried = try_lift(field, corner + first_cell(machine_, leads, rest), round);
      leads = without(leads, machine_.mask(tried - corner));
    }
  }

  // Returns the area that it looked at.
  WARPLIFE_PORTABLE Patch try_lift(Field<Machine>& field, Spot cell, int round) {
    // Ships this close are lifted as one, since their wakes would overlap.
    constexpr int convoy_gap = 6;
    constexpr Spot middle{window_side / 2, window_side / 2};
    constexpr Patch room = square_at({0, 0}, window_side).grown(-round_generations - 2);
    const Spot corner = cell - middle;
    const Window around = machine_.load(field.now(), corner);
    Patch box = square_at(middle, 1);
    for (Patch last = nowhere(); !last.holds(box);) {
      last = box;
      box = box | machine_.bounds(around & machine_.mask(box.grown(convoy_gap)));
      if (!room.holds(box)) return box + corner;
    }

    const Window cells = around & machine_.mask(box);
    Window later = cells;
    Window swept = cells;
    for (int i = 0; i < round_generations; ++i) {
      later = machine_.advanced(later, 1);
      swept = swept | later;
    }
    const Patch later_box = machine_.bounds(later);
    const Spot drift = later_box.corner() - box.corner();
    if (later_box.empty() || (drift.x == 0 && drift.y == 0) || ships_.full()) return box + corner;
    if (!machine_.bounds(later ^ shifted(field, corner, box, drift)).empty()) return box + corner;

    const Patch wake = machine_.bounds(swept) + corner;
    const int rival = machine_.first_where(size(), [&](int i) {
      return !parting(wake, ships_[i].wake + ships_[i].drift * round, drift - ships_[i].drift);
    });
    if (rival == size()) {
      keep(size(), {wake - drift * round, corner - drift * round, drift}, cells);
      ships_.add();
      field.edit(corner, Window{}, box);
    }
    return box + corner;
  }

  WARPLIFE_PORTABLE Window shifted(const Field<Machine>& field, Spot corner, Patch box,
                                   Spot by) const {
    return machine_.load(field.now(), corner - by) & machine_.mask(box + by);
  }

  WARPLIFE_PORTABLE void keep(int index, Ship ship, const Window& cells) {
    machine_.write(ships_[index], ship);
    machine_.store(hangar_, {0, index * window_side}, cells,
                   machine_.mask(square_at({0, 0}, window_side)));
  }

  const Machine& machine_;
  Plane hangar_;
  List<Ship, Machine::limits.ships> ships_;
};

}  // namespace warplife::search
