// Between Cells and the tree in a store, which is magnified if it has more than two states.
#pragma once

#include <vector>

#include "core/life/cells.hpp"
#include "core/life/rule.hpp"
#include "cpu/hashlife/store.hpp"

namespace warplife::cpu::hashlife {

// Squares are in the tree's coordinates, and all else is in cells.
class Coding {
 public:
  explicit Coding(const Rule& rule);

  int scale() const { return planes_ == 1 ? 0 : ByteLeaf::scale; }
  Box magnified(const Box& cells) const;
  Box cells_under(const Box& bits) const { return texels_over(bits, scale()); }

  // A pattern must be at least a tile of cells across to be read or viewed.
  tree::Square readable(Store& store, tree::Square pattern) const;

  Box bounds(const Store& store, const tree::Square& pattern) const;
  Int population(const Store& store, const tree::Square& pattern) const;
  View view(const Store& store, const tree::Square& pattern, const Box& area, int level) const;
  Cells read(const Store& store, const tree::Square& pattern, const Box& area) const;
  tree::Square pasted(Store& store, tree::Square pattern, const Cells& cells, Blend blend) const;

 private:
  int planes_;
  std::vector<uint32_t> palette_;
};

}  // namespace warplife::cpu::hashlife
