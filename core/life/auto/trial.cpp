#include "core/life/auto/trial.hpp"

#include <algorithm>
#include <utility>

namespace warplife {
namespace {

constexpr int first_leap = 16;
constexpr int first_step = 24;  // Whole passes of `sparse`, and of `fused` on a large board.

// A shorter step is mostly overhead, and says nothing against an engine.
constexpr Seconds telling_step{0.001};

}  // namespace

Trial::Trial(std::unique_ptr<Universe> copy, bool leaps, Seconds copying, Seconds allowance)
    : universe_(std::move(copy)),
      leaps_(leaps),
      copying_(copying),
      // A copy that was slower than guessed would otherwise be made for nothing.
      time_to_run_(std::max(allowance - copying, copying)),
      step_end_(leaps ? first_leap : first_step) {}

Trial::Verdict Trial::run(Seconds to_beat, const std::optional<Int>& goal, Seconds budget,
                          const std::stop_token& stop) {
  const Seconds slice_end = progress_.elapsed + budget;
  while (progress_.elapsed < slice_end && !stop.stop_requested()) {
    // The first step of an engine that does not leap is its slowest, so it always gets a second.
    const bool has_had_its_chance = leaps_ || before_step_.generations > first_step;
    if (progress_.elapsed >= time_to_run_ && has_had_its_chance) return Verdict::lost;

    const Int end = goal ? std::min(step_end_, *goal) : step_end_;
    const Seconds until = leaps_ ? std::min(slice_end, time_to_run_) : slice_end;
    universe_->advance(end - progress_.generations, until - progress_.elapsed, stop, progress_);
    if (progress_.generations < end) continue;

    const Seconds took = progress_.elapsed - before_step_.elapsed;
    const bool first = before_step_.generations == 0;
    pace_ = took / to_double(end - before_step_.generations);
    if (pace_ < to_beat || end == goal) return Verdict::won;
    if (!leaps_ && !first && took >= telling_step) return Verdict::lost;
    before_step_ = progress_;
    step_end_ *= 2;
  }
  return Verdict::open;
}

}  // namespace warplife
