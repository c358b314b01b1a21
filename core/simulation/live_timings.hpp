// Takes the figures beside the engine list. Every engine is timed once for each board, and the
// current one all the while it runs. A second thread verifies and times them on scratch boards, one
// at a time. The simulation's own slices are used instead where they are as good: at unlimited
// speed, and at any speed on an engine that is not dense, as no copy would know what it knows.
// The others of that kind sprint from the board's own cells, and again as those change.
// The CPU's dense engines are the least steady, so they are checked thoroughly when that holds
// nothing up, and again every few seconds while the board runs.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/clock.hpp"
#include "core/base/job.hpp"
#include "core/measure/scratch.hpp"
#include "core/simulation/engine_list.hpp"
#include "core/simulation/figures.hpp"
#include "core/simulation/simulation.hpp"

namespace warplife {

enum class Pace { paused, limited, unlimited, travelling };

class LiveTimings {
 public:
  LiveTimings(const SimulationSetup& setup, const EngineList& engines, Poke poke);

  // Collects what is finished and starts what is due. True if there is something new to report.
  // `extent` may lag the world a little.
  bool tend(const World& world, const Extent& extent, Pace pace);
  Instant next_due() const { return next_due_; }

  // Whether a timing is being taken that running this world would spoil.
  bool needs_quiet(const World& world) const;

  // Takes every slice but a journey's.
  void count_slice(const World& world, const Progress& slice, Pace pace);

  // A race has just measured this world, with more care than the list can.
  void adopt(const measure::Report& race, const World& world);
  void forget(const std::string& engine);

  // Stops the second thread and frees the scratch boards, whose memory the user's board may need.
  void release();

  // After the status has its engines and extent.
  void report(const World& world, Status& status) const;

 private:
  struct Probe {
    std::shared_ptr<measure::Scratch> scratch;
    std::string engine;
    bool on_gpu = false;
    Conditions conditions;
    Care care = Care::glance;
    Instant began;
  };
  // Those since the last figure.
  struct Slices {
    Instant since;
    Pace pace = Pace::paused;
    Progress total;
    std::vector<Seconds> times;  // Of a generation, in each that got anywhere.
  };

  struct Turn {
    const EngineInfo* engine = nullptr;
    Instant due = never;
  };

  const EngineInfo* untimed(const World& world, const Conditions& now) const;
  Care care_for(const EngineInfo& info, const Conditions& now) const;
  bool check_due(const EngineStatus& row, const Conditions& now) const;
  Instant refresh_due(const EngineStatus& row, const Conditions& now, Pace pace) const;
  Turn next_turn(const World& world, const Conditions& now, Pace pace) const;
  void prepare(const EngineInfo& info, const Conditions& now);
  void sample(const World& world, const Conditions& now);
  bool collect(const World& world, const Conditions& now, bool on_trial);
  void start_next(const World& world, const Conditions& now, Pace pace);
  void record(const measure::Measurement& measurement, const Conditions& conditions);
  void plot(const measure::Measurement& measurement);

  const SimulationSetup& setup_;
  const EngineList& engines_;
  Poke poke_;
  Figures figures_;
  Extent extent_;
  uint64_t revision_ = 0;
  Instant revised_at_;
  bool cpu_is_free_ = true;    // The board is paused, or on the GPU.
  bool was_on_trial_ = false;  // When the last slice ended.
  std::optional<HardwareLimits> limits_;
  bool limits_measured_ = false;

  std::string plotted_engine_;
  std::vector<double> recent_ms_;
  std::optional<Slices> slices_;

  std::optional<Probe> probe_;
  Instant sampling_since_;
  Instant next_probe_;
  std::map<std::string, Instant> next_refresh_;
  std::map<std::string, Instant> next_review_;  // Of a dense CPU engine beside the current one.
  Instant next_due_ = never;
  std::optional<Job<bool>> preparing_;
  std::optional<Job<std::optional<measure::Measurement>>> sampling_;
  std::optional<Job<std::optional<HardwareLimits>>> measuring_limits_;
};

}  // namespace warplife
