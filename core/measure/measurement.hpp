// What is known of one engine on one board, and how it is asked for.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/life/universe.hpp"

namespace warplife::measure {

// The first cell, in reading order, that an engine got wrong.
struct Mismatch {
  Point cell;                  // From the top-left of the board, as a kernel counts.
  int64_t generation = 0;      // From the start of the check.
  unsigned neighbourhood = 0;  // The right one a generation earlier, as Rule numbers them.
  bool should_live = false;
  std::optional<int>
      state;  // The right one, under a rule that is not plain. It replaces those two.

  bool operator==(const Mismatch&) const = default;
};

// Seconds a generation, over several batches.
struct Timing {
  Seconds median{};
  Seconds fastest{};
  Seconds slowest{};
  int batches = 0;
  Int generations_per_batch;

  double milliseconds() const { return in_ms(median); }
  double spread() const { return (slowest - fastest) / median; }
};

// From the time of a generation in each batch.
Timing timing_of(std::vector<Seconds> times, Int generations_per_batch);

// At least 1e-290 s, so that the ratio of any two times is a number.
Seconds time_a_generation(const Progress& progress);

// How a time is taken. A dense engine's is the same on any cells, and in steps of any length.
enum class Method {
  passes,     // A dense engine, flat out.
  sprints,    // From cold, on a copy of the whole board: see sprint.hpp.
  own_steps,  // Warm: the user's board as it runs. A batch is then one step.
};

// At most one of timing, mismatch and obstacle is set, and in a Report exactly one.
struct Measurement {
  std::string engine;
  bool on_gpu = false;
  BoardSpec spec;
  std::optional<Size> crop;  // If set, timing and workload are scaled up from a part this size.
  std::optional<Timing> timing;
  std::optional<Mismatch> mismatch;
  std::optional<std::string> obstacle;
  Workload workload;
  int generations_per_pass = 1;
  Method method = Method::passes;
  std::optional<Seconds> queued;             // As Engine::time_queued, where launches are short.
  std::optional<HardwareLimits> own_limits;  // A CPU engine's.

  // For an engine that is not dense.
  Int generation;       // Of the cells that it started from.
  EngineCounts counts;  // At the end of a sprint.

  // The cells a second mean nothing otherwise.
  bool dense() const { return method == Method::passes; }
  double cells_per_second() const {
    return static_cast<double>(spec.size.cells()) / timing->median.count();
  }
};

inline Measurement unmeasured(const EngineInfo& info, const BoardSpec& spec) {
  return {.engine = info.name,
          .on_gpu = info.processor.is_gpu,
          .spec = spec,
          .method = info.dense() ? Method::passes : Method::sprints};
}

// The timing and workload of a board that many times larger.
Measurement scaled(Measurement result, double factor);

// Names a phase for a profiler, for as long as the result lives.
using PhaseMarker = std::function<std::shared_ptr<void>(const char*)>;
inline std::shared_ptr<void> mark_nothing(const char* /*phase*/) { return nullptr; }

// The defaults are for figures worth publishing: long batches, and no crop.
struct Settings {
  EngineOptions options;
  Soup soup;  // What an engine is verified on, and timed on unless a board is loaded.

  Seconds batch{0.02};  // The least that a batch lasts.
  int batches = 5;
  Seconds patience{60};  // No further batch starts after this long.

  // Beyond these a dense engine is timed on a crop.
  std::optional<Seconds> longest_generation;
  std::optional<int64_t> most_cpu_cells;
  std::optional<int64_t> most_gpu_cells;

  // Beyond these a board gets no sprint.
  std::optional<int64_t> most_cells_through_host;
  std::optional<int64_t> most_cells_within_gpu;
  std::optional<int64_t> most_sprint_population;  // Of one that becomes a tree, or leaves one.

  std::optional<uint64_t> most_sprint_bytes;  // On the CPU, in place of the engine's own budget.
  bool board_moves_on = false;                // Between loading it and taking the sample.

  std::function<Instant()> clock = clock_now;

  PhaseMarker mark_phase = mark_nothing;
};

// For the engine list: a sample takes some ten milliseconds, or two slow generations.
inline Settings live_settings() {
  return {.batch = Seconds(0.002),
          .batches = 3,
          .patience = Seconds(0.02),
          .longest_generation = Seconds(0.04),
          .most_cpu_cells = int64_t{1} << 26,
          .most_gpu_cells = int64_t{1} << 32,
          .most_cells_through_host = int64_t{1} << 26,
          .most_cells_within_gpu = int64_t{1} << 35,
          .most_sprint_population = int64_t{1} << 21,
          .most_sprint_bytes = uint64_t{64} << 20,
          .board_moves_on = true};
}

// For a race, or a sweep up to what fits: about a second for each engine at most.
inline Settings lab_settings() {
  return {.patience = Seconds(0.6),
          .longest_generation = Seconds(0.1),
          .most_cpu_cells = int64_t{1} << 28,
          .most_gpu_cells = int64_t{1} << 32,
          .most_cells_through_host = int64_t{1} << 28,
          .most_sprint_population = int64_t{1} << 23};
}

}  // namespace warplife::measure
