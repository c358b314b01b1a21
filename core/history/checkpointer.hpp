// Decides when a checkpoint is worth its cost, and takes it.
#pragma once

#include <limits>
#include <optional>

#include "core/base/clock.hpp"
#include "core/base/job.hpp"
#include "core/history/timeline.hpp"

namespace warplife {

class Checkpointer {
 public:
  // It keeps none of more than `most_bytes`, nor any that is too large for the history.
  explicit Checkpointer(Poke poke, uint64_t most_bytes = std::numeric_limits<uint64_t>::max())
      : poke_(std::move(poke)), most_bytes_(most_bytes) {}

  // While the board runs, checkpoints take a fixed small share of the time. When nobody is waiting
  // for generations, be `eager`: one is then taken as soon as it would beat the replay.
  bool due(const Timeline& timeline, bool eager) const;

  // A tree, tiles or a large board on the GPU, is read in the background and joins the history in
  // collect. Taking another waits for that.
  void take(Timeline& timeline);
  void collect(Timeline& timeline);
  void wait(Timeline& timeline);

  bool reading() const { return reading_.has_value(); }
  void abandon() { reading_.reset(); }

  // False if the board is known to be too large. The count may lag.
  bool keeps_any(const Timeline& timeline, const Extent& extent) const;

 private:
  struct Taken {
    Checkpoint checkpoint;
    uint64_t serial = 0;
    Seconds time{};
    std::optional<Int> too_many;  // The population, if the cells are over the limit.
  };

  // It says nothing of the board once those changes are undone, or most of the cells have gone.
  struct TooLarge {
    int64_t changes = 0;
    uint64_t serial = 0;
    Int population;

    bool holds(const Timeline& timeline, const Extent& extent) const;
  };

  // What a measurement holds for: any dense board of one size, one board's tree, or one board's
  // tiles while they are about as many.
  struct Subject {
    Size size;
    std::optional<uint64_t> board;
    int magnitude = 0;

    bool operator==(const Subject&) const = default;
  };

  static Subject subject_of(const Timeline& timeline);
  Seconds cost(const Timeline& timeline) const;
  uint64_t limit(const Timeline& timeline) const;
  void keep(Timeline& timeline, const Taken& taken);

  Poke poke_;
  uint64_t most_bytes_;
  Subject measured_on_;
  Seconds measured_cost_{};
  std::optional<TooLarge> too_large_;  // If the latest checkpoint was.
  std::optional<Job<Taken>> reading_;
};

}  // namespace warplife
