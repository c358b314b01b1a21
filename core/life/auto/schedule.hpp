// When `auto` tries which engine, and for how long. It reads no clock and touches no board.
//
// While the running engine works, each rival earns a tenth of that time. It gets a trial once it
// has saved up for one, and if there is enough work left to repay it. With every trial that it
// loses it earns less, so a board that has found its engine is soon left in peace.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "core/life/universe.hpp"

namespace warplife {

// What is guessed of an engine that could take the board.
struct Rival {
  std::string name;
  Seconds warm_up{};
  Seconds copy{};
  Seconds run{};              // Long enough to tell its pace.
  Seconds best_generation{};  // It will be no faster.
  bool leaps = false;
};

class Schedule {
 public:
  static constexpr double share = 0.1;
  static constexpr double winning_margin = 1.2;  // Or two engines would trade places for ever.

  struct Plan {
    const Rival* rival = nullptr;
    Seconds allowance{};  // For its copy and its run. None yet while it needs warming up.
  };

  // The board has moved to this engine, or begins on it.
  void change_engine(bool leaps);
  void ran(const Progress& slice);
  void trial_ended(const Rival& rival, Seconds cost);

  Seconds time_run() const { return time_run_; }

  // What a generation costs the running engine. `left` is none if there is no goal.
  Seconds pace(const std::optional<Int>& left) const;

  std::optional<Plan> next(std::span<const Rival> rivals, const std::optional<Int>& left) const;

 private:
  struct Account {
    Seconds settled_at{};  // Of time_run_.
    Seconds last_cost{};
    int trials = 0;
  };

  Seconds time_run_{};
  Seconds on_this_engine_{};
  bool leaps_ = false;
  Progress earlier_;  // The pace is over these two stretches.
  Progress latest_;
  std::map<std::string, Account> accounts_;
};

}  // namespace warplife
