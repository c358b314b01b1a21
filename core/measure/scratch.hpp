// Timing an engine on a board of its own, so that the user's board is left as it was.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>

#include "core/life/world.hpp"
#include "core/measure/measurement.hpp"
#include "core/measure/sprint.hpp"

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

  // Copies the world's cells, or for a cropped dense engine their middle. Does nothing before
  // prepare, and for a dense engine unless spec() is the world's compared_board.
  void load(const World& world);

  // Verifies again, on the cells of the world that was loaded.
  void verify_loaded(const World& world, const std::stop_token& stop);

  // All but a timing.
  const Measurement& findings() const { return result_; }

  // Prepares if need be, and times whatever the scratch board holds. None if stopped.
  std::optional<Measurement> sample(const std::stop_token& stop);

 private:
  template <typename Step>
  void attempt(const char* phase, Step step);
  template <typename MakeCells>
  void check(MakeCells cells, const std::stop_token& stop);
  void allocate(const std::stop_token& stop);
  void copy_board(const World& world);
  bool failed() const { return result_.obstacle || result_.mismatch; }

  EngineInfo info_;
  Settings settings_;
  Measurement result_;
  std::unique_ptr<Engine> engine_;    // A dense one's, from prepare until it fails.
  std::optional<Specimen> specimen_;  // What another has loaded.
  bool prepared_ = false;
};

}  // namespace warplife::measure
