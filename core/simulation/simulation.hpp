// The simulation thread, as the window sees it: commands go in, a status and notices come out, and
// no call waits for the engine.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/life/hardware.hpp"
#include "core/simulation/command.hpp"
#include "core/simulation/notice.hpp"
#include "core/simulation/status.hpp"

namespace warplife {

struct SimulationSetup {
  EngineTable engines;
  EngineChoice engine;
  std::string file;  // That the first board came from, if any.
  bool running = false;
  double speed = unlimited_speed;

  // Called from the simulation thread when there is a new status or notice: glfwPostEmptyEvent.
  std::function<void()> wake = [] {};
  // gpu::measure_limits.
  std::function<std::optional<HardwareLimits>()> measure_limits = [] { return std::nullopt; };
  measure::PhaseMarker mark_phase = measure::mark_nothing;

  // Where unsaved work is kept, and looked for: state_directory(). None turns autosave off.
  // Destroying the Simulation removes its files, so ask about Status::unsaved_boards first.
  std::optional<std::filesystem::path> recovery_directory;
  std::optional<uint64_t> history_budget;  // By default a quarter of free memory, up to 4 GiB.
  bool live_timings = true;
  bool notices_the_end = false;                     // For Status::ending.
  measure::Settings lab = measure::lab_settings();  // For a race or a sweep.
  // cpu::simd_variants: they join a race that no GPU engine can enter.
  std::function<EngineTable(Size, const EngineOptions&)> cpu_rivals;
};

class Simulation {
 public:
  // Makes the first board before it returns, and throws Error if it cannot.
  Simulation(SimulationSetup setup, Start start);
  ~Simulation();
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  // Returns the command's number, counted from 1. Any thread may post.
  uint64_t post(Command command);

  // Never null. Call it once a frame: while running, the next status is made only after this one
  // was taken, so views cost one a frame, and nothing while the window is minimised.
  std::shared_ptr<const Status> status();

  // Take these before the status, which is then at least as new as they are.
  std::vector<Notice> take_notices();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace warplife
