// What the window sees of the cells: views and the count of the live ones, each rationed by what it
// costs.
#pragma once

#include <vector>

#include "core/base/clock.hpp"
#include "core/simulation/status.hpp"

namespace warplife {

class ViewsAndCounts {
 public:
  void request(std::vector<ViewRequest> requests);

  void select(const std::optional<Box>& area);

  void look_again() { viewed_ = counted_ = 0; }
  void restart_graph() { populations_.clear(); }

  // When a moving board may be looked at again.
  Instant next_look() const { return next_look_; }
  // When a count that was put off is to be made up for.
  Instant next_count() const { return extent_stale_ ? next_count_ : never; }

  // Brings the views up to date, and the count unless it is slow and was taken a moment ago.
  // A board that runs `flat_out` has no time to spare.
  void look(const World& world, bool moving, bool flat_out);

  const Extent& extent() const { return extent_; }
  void report(Status& status) const;

 private:
  void count(const World& world, bool moving);

  std::vector<ViewRequest> requests_;
  std::vector<View> views_;
  std::shared_ptr<const WorkMap> work_map_;
  uint64_t viewed_ = 0;  // Revisions of the world.
  uint64_t counted_ = 0;
  uint64_t seen_ = 0;
  Extent extent_;
  std::optional<Int> population_;
  std::optional<Box> selection_;
  std::optional<SelectedCells> selected_;
  bool extent_stale_ = false;
  Seconds count_time_{};
  Instant next_look_;
  Instant next_count_;
  std::vector<PopulationSample> populations_;
};

}  // namespace warplife
