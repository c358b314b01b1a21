// `run --until-settled`. Nobody is watching the board, so each check runs at once, on this thread.
#pragma once

#include <optional>
#include <stop_token>

#include "core/ending/past.hpp"
#include "core/ending/watch.hpp"

namespace warplife {

class UntilSettled {
 public:
  UntilSettled(const EngineTable& engines, SharedStart start, const World& world)
      : past_{engines, world.choice(), std::move(start)},
        watch_([past = past_] { return past; }, world.generation()) {}

  void after_slice(const World& world, const std::stop_token& stop);
  bool noticed() const { return noticed_.has_value(); }

  // If the world ends by generation `limit`, this takes it there. That may be a little way ahead,
  // as a check runs its copy on.
  std::optional<Ending> conclude(World& world, const Int& limit, const std::stop_token& stop);

 private:
  Past past_;
  Instant began_ = clock_now();
  EndWatch watch_;
  std::optional<Finding> noticed_;
};

}  // namespace warplife
