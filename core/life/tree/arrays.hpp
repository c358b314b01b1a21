// The plainest home for nodes: two arrays that only grow.
#pragma once

#include <deque>

#include "core/life/tree/memo.hpp"
#include "core/life/tree/nodes.hpp"

namespace warplife::tree {

// Keeps whatever it is given, so it suits a copy of a tree whose nodes are already distinct.
class Arrays : public Builder {
 public:
  Quad quad(Id id) const final { return id == 0 ? Quad{} : branches_[id - 1].quad; }
  Tile tile(Id id) const final { return id == 0 ? Tile{} : leaves_[id - tile_flag].tile; }
  float density(Id id) const final;

  Id join(const Quad& quad) override;
  Id add(const Tile& tile) override;

  uint64_t bytes() const;

 private:
  struct Branch {
    Quad quad;
    float density;
  };
  struct Leaf {
    Tile tile;
    float density;
  };

  // A vector would need three times the room at the moment that it doubled.
  std::deque<Branch> branches_;
  std::deque<Leaf> leaves_;
};

// Gives equal squares one id. For making a new tree.
class Draft final : public Arrays {
 public:
  Id join(const Quad& quad) override;
  Id add(const Tile& tile) override;

 private:
  Memo<Quad, Id> joined_;
  Memo<Tile, Id> added_;
};

}  // namespace warplife::tree
