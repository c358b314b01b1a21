// What the window shows of the history, and of the files that hold it.
#pragma once

#include <cstdint>
#include <string>

#include "core/base/clock.hpp"

namespace warplife {

struct HistoryStatus {
  int64_t first = 0;     // The board's first generation.
  int64_t earliest = 0;  // How far back it can go: later than `first` if the budget forces that.
  int64_t latest = 0;    // The furthest it has been.
  bool keeps_checkpoints = true;  // If not, going back replays from `earliest`.
  std::string undo;               // What Undo would take back, such as "drawing"; empty if nothing.
  std::string redo;
  uint64_t bytes = 0;
  uint64_t budget = 0;
  Seconds checkpoint_time{};  // All that checkpoints have held a running board up for.
};

enum class AutosaveState { off, too_large, nothing_unsaved, pending, written, failed };

// Autosave is off while the live cells' bounding box has more cells than this.
inline constexpr int64_t autosave_cell_limit = int64_t{8192} * 8192;

// The file that a board was opened from, or last saved to.
struct BoardFile {
  std::string path;  // Empty if there is none.
  // It holds what was last saved from this board, so it may be overwritten unasked.
  bool owned = false;
};

}  // namespace warplife
