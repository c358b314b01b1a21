// All that the window shows of the simulation, as of one moment.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/ending/ending.hpp"
#include "core/history/history_status.hpp"
#include "core/life/hardware.hpp"
#include "core/life/world.hpp"
#include "core/measure/contest.hpp"
#include "core/simulation/command.hpp"

namespace warplife {

struct LiveTiming {
  double ms_per_generation = 0;
  bool stale = false;    // Of another size, edges, rule or options, or of other cells.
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
  Int generation;
  Int population;
};

struct SelectedCells {
  Box area;
  Int population;
};

enum class Activity { travelling, opening, saving, racing, sweeping };

struct Busy {
  Activity activity = Activity::travelling;
  std::string text;                // Such as "Going to generation 1000".
  std::optional<double> fraction;  // None if it is not known.
};

// A board with edits that the history holds and no file does.
struct UnsavedBoard {
  int64_t boards_back = 0;  // 0 is the one shown. Redo leads to those below 0.
  Int generation;           // One at which it has all of its edits.
  bool in_view = false;     // Saving now would save them all.
  std::string path;
};

struct Status {
  uint64_t commands_done = 0;  // Commands up to this number (see Simulation::post) are all done.
  bool running = false;
  double speed = unlimited_speed;
  double generations_per_second = 0;  // Achieved.
  Int step = 1;  // The power of two that running leaps by. Always 1 unless the engine leaps.
  std::optional<Busy> busy;

  BoardSpec spec;
  Box area;        // As World::area: empty for open edges on an engine with no board.
  Size soup_size;  // The board's, or with open edges that of the soup that it began as.
  bool began_as_soup = false;
  bool untouched_soup = false;  // Of any size and symmetry, with no edit since.
  Int generation;
  Extent extent;
  // As World::live_extent counts it, with the extent. None if that would be slow.
  std::optional<Int> population;
  bool extent_stale = false;              // A count that is slow lags the generation for a moment.
  std::optional<SelectedCells> selected;  // Counted with the extent, unless that would be slow.
  std::vector<PopulationSample> populations;  // The last few hundred counts, oldest first.
  std::optional<Ending> ending;               // It holds at this generation.
  bool ending_pending = false;                // Its first generation is being sought.
  Seconds watch_time{};                       // All that looking for one in vain has taken.
  std::shared_ptr<const Description> description;
  std::vector<View> views;
  std::vector<ViewRequest> view_requests;  // What each view answers.

  std::vector<EngineStatus> engines;
  size_t current_engine = 0;
  bool automatic = false;                 // No engine is pinned.
  std::optional<EngineMove> engine_move;  // As World::last_move.
  std::optional<std::string> on_trial;    // The engine that `auto` is trying on a copy.
  EngineOptions engine_options;
  std::vector<double> recent_ms;  // The current engine's ms per generation, oldest first.
  Workload workload;
  std::shared_ptr<const WorkMap> work_map;  // Null unless the engine is a GPU's.
  EngineCounts counts;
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
