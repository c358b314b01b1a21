// What the simulation should show, worked out the slow way: the oracle, and a whole board kept
// before and after every change.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/history/edit.hpp"

namespace warplife::monkey {

struct Board {
  Cells live;      // One bitmap, trimmed.
  BoardSpec spec;  // The size means nothing with open edges.
  Int generation;
  Place home;  // Where the monkey edits it, as the model cannot hold cells that are far apart.
  Description description;
};

Board board_of(const SoupBoard& soup);
Board evolved(Board board, const Int& generation);
Board edited(const Board& board, const Edit& edit);
bool throws_cells_off(const Board& board, const Edit& edit);  // It is then refused.
Board reshaped(const Board& board, const BoardSpec& spec);

class Model {
 public:
  explicit Model(const Board& start) : base_(start), now_(start) {}

  const Board& now() const { return now_; }
  Int first_generation() const { return after(first_change()).generation; }
  bool rewound() const { return applied_ < wanted_; }
  bool can_undo() const { return active_ > 0; }

  // How far back each board is that has edits which no file holds, the latest first. The model
  // forgets old boards sooner than the history does, and knows only this many.
  std::vector<int64_t> unsaved_boards() const;
  int64_t earlier_boards() const;
  bool unsaved_ahead() const;  // An edit or a reshape would drop them.
  bool has_later_boards() const;
  int64_t unsaved_boards_dropped() const { return boards_dropped_; }  // By restarts, one each.
  const std::string& file() const { return names_.at(board_at(active_)); }

  void save(const std::string& path);
  void change(const Board& board, uint64_t stroke = 0);
  void restart(const Board& board, const std::string& path = "");
  void edit(const Board& board, uint64_t stroke);
  void describe(const Description& description);
  void go_to(Int generation);
  bool reset();  // Returns whether it took back any change.
  void undo();
  void redo();

 private:
  struct Change {
    Board before;
    Board after;
    uint64_t stroke = 0;
    bool restart = false;
    bool edited = false;  // Its board has been, by now.
    int64_t number = 0;
    int64_t board = 0;  // The number of the last restart.
  };

  const Board& after(size_t changes) const {
    return changes == 0 ? base_ : log_[changes - 1].after;
  }
  int64_t board_at(size_t changes) const {
    return changes == 0 ? base_board_ : log_[changes - 1].board;
  }
  bool has_run() const {
    return applied_ == active_ && now_.generation > after(active_).generation;
  }
  bool edits_unsaved(const Change& last) const;
  bool description_unsaved(int64_t board) const;
  std::vector<int64_t> later_unsaved_boards() const;
  size_t first_change() const;
  bool same_stroke(size_t change) const;

  Board base_;
  Board now_;
  std::vector<Change> log_;
  size_t applied_ = 0;
  size_t active_ = 0;
  size_t wanted_ = 0;                  // Undo took back the changes from here on.
  std::map<size_t, Int> undone_runs_;  // Where each ended, by the changes before it.
  int64_t numbers_ = 0;
  int64_t base_board_ = 0;
  std::map<int64_t, std::string> names_ = {{0, ""}};  // By board.
  std::map<std::string, int64_t> files_;              // The number of the last change in each.
  std::map<int64_t, int64_t> descriptions_;  // By board, the number of the last that was typed.
  std::map<std::string, int64_t> described_files_;  // That number in each.
  int64_t boards_dropped_ = 0;
};

}  // namespace warplife::monkey
