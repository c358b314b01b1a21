// Decides when a checkpoint is worth its cost, and takes it.
#pragma once

#include <optional>

#include "core/base/clock.hpp"
#include "core/base/job.hpp"
#include "core/history/timeline.hpp"

namespace warplife {

class Checkpointer {
 public:
  explicit Checkpointer(Poke poke) : poke_(std::move(poke)) {}

  // While the board runs, checkpoints take a fixed small share of the time. When nobody is waiting
  // for generations, be `eager`: one is then taken as soon as it would beat the replay.
  bool due(const Timeline& timeline, bool eager) const;

  // A large board on the GPU is read in the background, and joins the history in collect.
  void take(Timeline& timeline);
  void collect(Timeline& timeline);

  void abandon() { reading_.reset(); }

 private:
  struct Taken {
    Checkpoint checkpoint;
    uint64_t serial = 0;
    Seconds time{};
  };

  Seconds cost(const World& world) const;

  Poke poke_;
  Size measured_on_;
  Seconds measured_cost_{};
  std::optional<Job<Taken>> reading_;
};

}  // namespace warplife
