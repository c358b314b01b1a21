// A rival engine at work on a copy of the board, in steps that double, until one of them is faster
// than the running engine or it is plain that none will be.
#pragma once

#include <memory>
#include <optional>

#include "core/life/universe.hpp"

namespace warplife {

class Trial {
 public:
  enum class Verdict { open, won, lost };

  // `allowance` includes `copying`, the time that the copy took.
  Trial(std::unique_ptr<Universe> copy, bool leaps, Seconds copying, Seconds allowance);

  // One slice. Reaching the goal, if there is one, wins whatever it took.
  Verdict run(Seconds to_beat, const std::optional<Int>& goal, Seconds budget,
              const std::stop_token& stop);

  const Progress& progress() const { return progress_; }
  Seconds cost() const { return copying_ + progress_.elapsed; }
  Seconds pace() const { return pace_; }  // In its last whole step.
  std::unique_ptr<Universe> take_universe() { return std::move(universe_); }

 private:
  std::unique_ptr<Universe> universe_;
  bool leaps_;
  Seconds copying_;
  Seconds time_to_run_;
  Progress progress_;
  Progress before_step_;
  Int step_end_;
  Seconds pace_{};
};

}  // namespace warplife
