// `auto` at work: it looks at the board now and then, and runs the trials that the schedule allows.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/base/job.hpp"
#include "core/life/auto/estimate.hpp"
#include "core/life/auto/schedule.hpp"
#include "core/life/auto/trial.hpp"
#include "core/life/world.hpp"

namespace warplife {

// The world's cells, which lie within `live`, on another engine that also has room for `coming`.
std::unique_ptr<Universe> copy_on(const EngineInfo& info, const World& world, const Box& live,
                                  const Box& coming = {});

class Scout {
 public:
  struct Winner {
    std::string engine;
    double speed_up = 0;
    // Null if the board has moved on without it. Else it is `generations` ahead, and no further
    // than was asked for.
    std::unique_ptr<Universe> universe;
    Int generations;
  };

  struct Slice {
    Seconds elapsed{};
    std::optional<Winner> winner;
  };

  void start_over(const EngineInfo& engine);
  void moved(const EngineInfo& from, const EngineInfo& to);
  void call_off();
  std::optional<std::string> engine_on_trial() const;

  // The running engine's slices are kept short while a job is young, so that no trial is late.
  Seconds longest_slice() const;
  void ran(const Progress& slice) { schedule_.ran(slice); }

  // None if this slice is the running engine's.
  std::optional<Slice> try_rivals(const World& world, const EngineTable& table, Demand demand,
                                  const Int& at_most, Seconds budget, const std::stop_token& stop);

  // The running engine has no more room. Gives the others that might, the roomiest first.
  std::vector<const EngineInfo*> refuges(const World& world, const EngineTable& table);

 private:
  struct Running {
    Rival rival;
    Trial trial;
    uint64_t revision;  // Of the board that it copied.
  };

  std::vector<Rival> rivals(const World& world, const EngineTable& table, const Survey& board,
                            Demand demand, const std::optional<Int>& left) const;
  void warm_up(const EngineInfo& info, const Survey& board, const EngineOptions& options);
  void start_next(const World& world, const EngineTable& table, Demand demand,
                  const std::optional<Int>& left);
  template <typename Work>
  bool survives(const World& world, Work work);

  Schedule schedule_;
  Seconds next_survey_{};
  std::optional<Running> running_;
  bool boards_turn_ = false;
  std::set<std::string> outgrown_;
  std::set<std::string> warm_;  // For this board's rule.
  std::string warming_;
  std::optional<Job<bool>> warming_up_;
};

}  // namespace warplife
