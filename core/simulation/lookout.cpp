#include "core/simulation/lookout.hpp"

#include <utility>

namespace warplife {
namespace {

// The most of a running simulation's time that each may take.
constexpr double views_share = 0.1;
constexpr double census_share = 0.04;

constexpr Seconds shortest_frame{0.004};
constexpr Seconds quick_census{0.002};

// A slow census waits for a lull in the editing, so that a stroke costs only its area.
constexpr Seconds lull{0.15};

constexpr size_t graph_length = 512;
constexpr int highest_level = 30;

}  // namespace

void Lookout::request(std::vector<ViewRequest> requests) {
  requests_ = std::move(requests);
  views_.assign(requests_.size(), {});
  viewed_ = 0;
}

void Lookout::look(const World& world, bool moving) {
  const Instant start = clock_now();
  next_look_ = start + shortest_frame;
  if (std::exchange(viewed_, world.revision()) != world.revision()) {
    views_.assign(requests_.size(), {});
    for (size_t i = 0; i < views_.size(); ++i) {
      views_[i] = world.view(requests_[i].area, std::clamp(requests_[i].level, 0, highest_level));
    }
    next_look_ = std::max(next_look_, start + (clock_now() - start) / views_share);
  }
  count(world, moving);
}

void Lookout::count(const World& world, bool moving) {
  const Instant start = clock_now();
  const bool changed = std::exchange(seen_, world.revision()) != world.revision();
  if (!moving && changed) next_census_ = census_time_ < quick_census ? start : start + lull;
  const bool stale = counted_ != world.revision();
  census_stale_ = stale && start < next_census_;
  if (!stale || census_stale_) return;

  counted_ = world.revision();
  census_ = world.census();
  census_time_ = clock_now() - start;
  next_census_ = start + census_time_ / census_share;

  std::erase_if(populations_, [&](const PopulationSample& sample) {
    return sample.generation >= world.generation();
  });
  if (populations_.size() == graph_length) populations_.erase(populations_.begin());
  populations_.push_back({world.generation(), census_.population});
}

void Lookout::report(Status& status) const {
  status.views = views_;
  status.view_requests = requests_;
  status.census = census_;
  status.census_stale = census_stale_;
  status.populations = populations_;
}

}  // namespace warplife
