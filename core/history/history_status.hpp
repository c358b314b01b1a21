// What the window shows of the history, and of the files that hold it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/base/clock.hpp"
#include "core/base/int.hpp"
#include "core/base/plane.hpp"

namespace warplife {

// What the edits that took effect leave for the editor to follow. A refused one leaves nothing.
struct EditTraces {
  // Grows when an edit carries the selection along, and when undo or a reset puts it back.
  uint64_t carries = 0;
  std::optional<Box> carried_to;  // Where the last of those left it.
  std::optional<uint64_t> seed;   // Of the last random fill of an area.
};

struct HistoryStatus {
  Int first;     // The board's first generation.
  Int earliest;  // How far back it can go: later than `first` if the budget forces that.
  Int latest;    // The furthest it has been.
  bool keeps_checkpoints = true;  // If not, going back replays from `earliest`.
  std::string undo;               // What Undo would take back, such as "drawing"; empty if nothing.
  std::string redo;
  EditTraces traces;
  uint64_t bytes = 0;
  uint64_t budget = 0;
  Seconds checkpoint_time{};  // All that checkpoints have held a running board up for.
};

enum class AutosaveState { off, too_large, nothing_unsaved, pending, written, failed };

// Autosave is off while the cells take more than this, by Cells::bytes.
inline constexpr uint64_t autosave_byte_limit = uint64_t{16} << 20;

// The file that a board was opened from, or last saved to.
struct BoardFile {
  std::string path;  // Empty if there is none.
  // It holds what was last saved from this board, so it may be overwritten unasked.
  bool owned = false;
};

}  // namespace warplife
