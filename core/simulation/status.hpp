// All that the window shows of the simulation, as of one moment.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/hardware.hpp"
#include "core/measure/contest.hpp"
#include "core/simulation/command.hpp"
#include "core/world.hpp"

namespace warplife {

struct LiveTiming {
  double ms_per_generation = 0;
  bool stale = false;    // Of another size, edges, rule or engine options.
  bool cropped = false;  // Scaled up from a part of the board.
};

struct EngineStatus {
  std::shared_ptr<const EngineInfo> info;
  std::optional<std::string> obstacle;  // Why it cannot run this board.
  std::optional<std::string> wrong;     // How it differs from the reference. It then has no timing.
  std::optional<LiveTiming> timing;
  // What those two come from; may be null.
  std::shared_ptr<const measure::Measurement> measurement;
};

struct PopulationSample {
  int64_t generation = 0;
  int64_t population = 0;
};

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

enum class Activity { travelling, opening, saving, racing, sweeping };

struct Busy {
  Activity activity = Activity::travelling;
  std::string text;                // Such as "Going to generation 1000".
  std::optional<double> fraction;  // None if it is not known.
};

// The file that a board was opened from, or last saved to.
struct BoardFile {
  std::string path;  // Empty if there is none.
  // It holds what was last saved from this board, so it may be overwritten unasked.
  bool owned = false;
};

// A board with edits that the history holds and no file does.
struct UnsavedBoard {
  int64_t boards_back = 0;  // 0 is the one shown. Redo leads to those below 0.
  int64_t generation = 0;   // One at which it has all of its edits.
  bool in_view = false;     // Saving now would save them all.
  std::string path;
};

struct Status {
  uint64_t commands_done = 0;  // Commands up to this number (see Simulation::post) are all done.
  bool running = false;
  double speed = unlimited_speed;
  double generations_per_second = 0;  // Achieved.
  std::optional<Busy> busy;

  BoardSpec spec;
  Rect area;  // Of the board on the plane.
  int64_t generation = 0;
  Census census;
  bool census_stale = false;  // A census that is slow lags the generation for a moment.
  std::vector<PopulationSample> populations;  // The last few hundred censuses, oldest first.
  std::shared_ptr<const Description> description;
  std::vector<View> views;
  std::vector<ViewRequest> view_requests;  // What each view answers.

  std::vector<EngineStatus> engines;
  size_t current_engine = 0;
  EngineOptions engine_options;
  std::vector<float> recent_ms;  // The current engine's ms per generation, oldest first.
  Workload workload;
  std::optional<HardwareLimits> limits;  // The GPU's, once measured.

  // Some engine is still to be timed on this board, which costs speed.
  bool timings_pending = false;
  // The latest, even if under way. Null before the first.
  std::shared_ptr<const measure::Report> race;
  std::shared_ptr<const measure::Report> sweep;

  HistoryStatus history;
  uint64_t board = 0;  // Each new board, soup, clear and open has a number of its own.
  BoardFile file;
  bool unsaved = false;                      // This board is among the following.
  std::vector<UnsavedBoard> unsaved_boards;  // The latest first.
  bool save_waits = false;                   // For what `busy` describes.
  AutosaveState autosave = AutosaveState::off;

  const EngineStatus& engine() const { return engines[current_engine]; }
};

}  // namespace warplife
