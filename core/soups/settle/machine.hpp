// What a processor must supply for a soup to be settled on it.
//
// The code in this folder is written once, and runs as it is on a CPU's thread and on a GPU's warp.
// All its work on cells is done on windows of 64x64, which a Machine keeps in vectors or in the
// registers of 32 lanes. The rest is the same in every lane. A Machine has:
//
//   limits, Space                     Its Limits, and the Workspace that goes with them
//   Window                            Cells, with &, |, ^ and without(a, b)
//   mask(Patch)                       The window that is alive just there
//   bounds(Window)                    nowhere() if it is empty
//   widened, heightened(Window)       With the cells beside, or above and below, each live one
//   advanced(Window, generations)     Wrong that far in from the rim, unless life keeps off it
//   load(Plane, Spot)                 The window with that corner
//   store(Plane, Spot, Window, mask)  Writes the cells under the mask
//   write(place, value)               Assigns, where the next line of every lane will see it
//   first_where(count, test)          The first index below `count` that passes, or else `count`
//   found(Window, Patch)              Takes a cluster of the ash, and its bounds. False when full
#pragma once

#include "core/soups/settle/workspace.hpp"

namespace warplife::search {

// Upright strips of up to 64 cells, one after another. The machine orders those within one.
struct Plane {
  uint64_t* words;
  int rows;
};

template <typename Item, int capacity>
class List {
 public:
  constexpr explicit List(Item* items) : items_(items) {}

  constexpr int size() const { return size_; }
  constexpr bool full() const { return size_ == capacity; }
  constexpr Item& operator[](int index) const { return items_[index]; }
  constexpr Item& add() { return items_[size_++]; }
  constexpr void shrink_to(int size) { size_ = size; }

 private:
  Item* items_;
  int size_ = 0;
};

template <typename Machine, typename Window>
WARPLIFE_PORTABLE Spot first_cell(const Machine& machine, const Window& cells, Patch bounds) {
  const Patch top_row{bounds.left, bounds.top, bounds.right, bounds.top + 1};
  return machine.bounds(cells & machine.mask(top_row)).corner();
}

}  // namespace warplife::search
