#include "core/life/auto/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace warplife {
namespace {

// Nobody notices this much, so a small board need not wait for its first trial.
constexpr Seconds first_savings{0.02};

// In the first tenth of a job, when there is most to gain. That adds 2% to the whole.
constexpr double early_share = 0.3;

constexpr double slower_after_each_trial = 1.15;
constexpr double slowest_earning = 8;

// An engine that leaps may only need longer to learn the pattern.
constexpr double longer_after_each_trial = 1.3;

// It may also be about to land at the goal, so it is never expected to need more than this many
// times as long again.
constexpr double patience_with_leaps = 3;
constexpr double margin_over_leaps = 1.5;

constexpr Seconds shortest_stretch{0.002};
constexpr Seconds longest_stretch{0.5};

}  // namespace

void Schedule::change_engine(bool leaps) {
  leaps_ = leaps;
  on_this_engine_ = {};
  earlier_ = latest_ = {};
}

void Schedule::ran(const Progress& slice) {
  time_run_ += slice.elapsed;
  on_this_engine_ += slice.elapsed;
  latest_ += slice;
  const Seconds stretch = std::clamp(on_this_engine_ / 16, shortest_stretch, longest_stretch);
  if (latest_.generations > 0 && latest_.elapsed >= stretch) earlier_ = std::exchange(latest_, {});
}

void Schedule::trial_ended(const Rival& rival, Seconds cost) {
  Account& account = accounts_[rival.name];
  account = {time_run_, cost, account.trials + 1};
}

Seconds Schedule::pace(const std::optional<Int>& left) const {
  const Int generations = earlier_.generations + latest_.generations;
  const Seconds measured =
      (earlier_.elapsed + latest_.elapsed) / std::max(to_double(generations), 1.0);
  if (!leaps_ || !left) return measured;
  return std::min(measured, patience_with_leaps * on_this_engine_ / to_double(*left));
}

std::optional<Schedule::Plan> Schedule::next(std::span<const Rival> rivals,
                                             const std::optional<Int>& left) const {
  const Seconds now = pace(left);
  const bool early = left && now * to_double(*left) > 9 * time_run_;
  for (const Rival& rival : rivals) {
    const auto known = accounts_.find(rival.name);
    const Account account = known != accounts_.end() ? known->second : Account{};
    const Seconds price = std::max(rival.copy + rival.run,
                                   account.last_cost * (rival.leaps ? longer_after_each_trial : 1));
    const Seconds overhead = left ? (rival.warm_up + price) / to_double(*left) : Seconds(0);
    const double gain = leaps_ && left ? margin_over_leaps : winning_margin;
    if (gain * (rival.best_generation + overhead) >= now) continue;

    // A process cannot end while CUDA starts, so that waits until the job has proved to be long.
    if (rival.warm_up > Seconds(0)) {
      if (time_run_ >= 0.4 * rival.warm_up) return Plan{&rival};
      continue;
    }
    const double slower =
        std::min(std::pow(slower_after_each_trial, account.trials), slowest_earning);
    const Seconds savings =
        (time_run_ - account.settled_at) * (early ? early_share : share) / slower +
        (account.trials == 0 ? first_savings : Seconds(0));
    if (savings >= price) return Plan{&rival, price};
  }
  return std::nullopt;
}

}  // namespace warplife
