// What the simulation should show, worked out the slow way: the oracle, and a whole board kept
// before and after every change.
#pragma once

#include <vector>

#include "core/simulation/edit.hpp"

namespace warplife {

struct Board {
  Patch live;
  BoardSpec spec;  // The size means nothing with open edges.
  int64_t generation = 0;
};

Board board_of(const SoupBoard& soup);
Board edited(const Board& board, const Edit& edit);
Board reshaped(const Board& board, const BoardSpec& spec);

class Model {
 public:
  explicit Model(const Board& start) : base_(start), now_(start) {}

  const Board& now() const { return now_; }
  int64_t first_generation() const { return after(first_change()).generation; }
  bool can_undo() const { return active_ > 0; }

  void change(const Board& board, uint64_t stroke = 0);
  void restart(const Board& board);
  void go_to(int64_t generation);
  void reset();
  void undo();
  void redo();

 private:
  struct Change {
    Board before;
    Board after;
    uint64_t stroke = 0;
    bool restart = false;
  };

  const Board& after(size_t changes) const {
    return changes == 0 ? base_ : log_[changes - 1].after;
  }
  size_t first_change() const;
  bool same_stroke(size_t change) const;

  Board base_;
  Board now_;
  std::vector<Change> log_;
  size_t applied_ = 0;
  size_t active_ = 0;
};

}  // namespace warplife
