// The figures beside the engine list. Every engine is timed once for each board, and the current
// one all the while it runs. A second thread verifies and times them on scratch boards, one at a
// time; at unlimited speed the simulation's own slices are full-speed batches, and are used
// instead.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/clock.hpp"
#include "core/base/job.hpp"
#include "core/measure/scratch.hpp"
#include "core/simulation/roster.hpp"
#include "core/simulation/simulation.hpp"

namespace warplife {

enum class Pace { paused, limited, unlimited, travelling };

class LiveTimings {
 public:
  LiveTimings(const SimulationSetup& setup, const Roster& roster, Poke poke);

  // Collects what is finished and starts what is due. True if there is something new to report.
  bool tend(const World& world, Pace pace);
  Instant next_due() const { return next_due_; }

  // Whether a timing is being taken that running this world would spoil.
  bool needs_quiet(const World& world) const;

  void count_slice(const World& world, Advanced slice);
  void forget(const std::string& engine);

  // Stops the second thread and frees the scratch boards, whose memory the user's board may need.
  void release();

  void report(const World& world, Status& status) const;

 private:
  struct Figure {
    std::shared_ptr<const measure::Measurement> measurement;
    EngineOptions options;
  };
  struct Probe {
    std::shared_ptr<measure::Scratch> scratch;
    std::string engine;
    bool on_gpu = false;
    EngineOptions options;
  };

  bool serves(const Probe& probe, const World& world) const;
  bool timed(const EngineInfo& info, const World& world) const;
  const EngineInfo* untimed(const World& world) const;
  void prepare(const EngineInfo& info, const World& world);
  void sample(const World& world);
  bool collect(const World& world);
  void start_next(const World& world, Pace pace);
  void record(const measure::Measurement& measurement, const EngineOptions& options);

  const SimulationSetup& setup_;
  const Roster& roster_;
  Poke poke_;
  std::map<std::string, Figure> figures_;
  std::optional<HardwareLimits> limits_;
  bool limits_measured_ = false;

  std::string plotted_engine_;
  std::vector<float> recent_ms_;
  std::vector<Seconds> slices_;  // A generation's time in each slice since the last figure.
  Instant slices_since_;

  std::optional<Probe> probe_;
  Instant sampling_since_;
  Instant next_probe_;
  Instant next_refresh_;
  Instant next_due_ = never;
  std::optional<Job<bool>> preparing_;
  std::optional<Job<std::optional<measure::Measurement>>> sampling_;
  std::optional<Job<std::optional<HardwareLimits>>> measuring_limits_;
};

}  // namespace warplife
