// Looks at the world for the window: views and the census, each rationed by what it costs.
#pragma once

#include <vector>

#include "core/base/clock.hpp"
#include "core/simulation/status.hpp"

namespace warplife {

class Lookout {
 public:
  void request(std::vector<ViewRequest> requests);

  void look_again() { viewed_ = counted_ = 0; }
  void restart_graph() { populations_.clear(); }

  // When a moving board may be looked at again.
  Instant next_look() const { return next_look_; }
  // When a census that was put off is to be made up for.
  Instant next_census() const { return census_stale_ ? next_census_ : never; }

  // Brings the views up to date, and the census unless it is slow and was taken a moment ago.
  void look(const World& world, bool moving);

  const Census& census() const { return census_; }
  void report(Status& status) const;

 private:
  void count(const World& world, bool moving);

  std::vector<ViewRequest> requests_;
  std::vector<View> views_;
  uint64_t viewed_ = 0;  // Revisions of the world.
  uint64_t counted_ = 0;
  uint64_t seen_ = 0;
  Census census_;
  bool census_stale_ = false;
  Seconds census_time_{};
  Instant next_look_;
  Instant next_census_;
  std::vector<PopulationSample> populations_;
};

}  // namespace warplife
