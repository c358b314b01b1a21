// Timing an engine on a board of its own, so that the user's board is left as it was.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>

#include "core/life/engine_info.hpp"
#include "core/measure/measurement.hpp"

namespace warplife::measure {

// Whole passes at full speed, after a warm-up that also sizes the batch. None if stopped.
std::optional<Timing> time_batches(Engine& engine, const Settings& settings,
                                   const std::stop_token& stop);

// Keep one for as long as its engine, spec and options hold: allocating and verifying are the slow
// part. One thread uses it at a time, but only load touches the live board, so the other steps can
// run elsewhere. An engine's failure becomes the measurement's obstacle; DeviceLost is thrown.
class Scratch {
 public:
  Scratch(EngineInfo info, const BoardSpec& spec, Settings settings);

  const BoardSpec& spec() const { return result_.spec; }
  bool prepared() const { return prepared_; }

  // Chooses the crop, allocates, and verifies on a soup, unless that is done. False if stopped.
  bool prepare(const std::stop_token& stop);

  // Copies the live board, which has this spec, or its middle. Does nothing before prepare.
  void load(const Engine& live);

  // Verifies again, on the loaded cells.
  void verify_loaded(const std::stop_token& stop);

  // Prepares if need be, and times whatever the scratch board holds. None if stopped.
  std::optional<Measurement> sample(const std::stop_token& stop);

 private:
  template <typename Step>
  void attempt(const char* phase, Step step);
  void allocate(const std::stop_token& stop);

  EngineInfo info_;
  Settings settings_;
  Measurement result_;              // All but the timing.
  std::unique_ptr<Engine> engine_;  // None before prepare, and once it has failed.
  bool prepared_ = false;
};

}  // namespace warplife::measure
