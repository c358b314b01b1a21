#include "core/simulation/views_and_counts.hpp"

#include <utility>

namespace warplife {
namespace {

// The most of a running simulation's time that each may take.
constexpr double views_share = 0.1;
constexpr double count_share = 0.04;

constexpr Seconds shortest_frame{0.004};
constexpr Seconds quick_count{0.002};

// A slow count waits for a lull in the editing, so that a stroke costs only its area.
constexpr Seconds lull{0.15};

constexpr size_t graph_length = 512;
constexpr int highest_level = 1024;

}  // namespace

void ViewsAndCounts::request(std::vector<ViewRequest> requests) {
  requests_ = std::move(requests);
  views_.assign(requests_.size(), {});
  viewed_ = 0;
}

void ViewsAndCounts::look(const World& world, bool moving) {
  const Instant start = clock_now();
  next_look_ = start + shortest_frame;
  if (std::exchange(viewed_, world.revision()) != world.revision()) {
    views_.assign(requests_.size(), {});
    for (size_t i = 0; i < views_.size(); ++i) {
      Box area = requests_[i].area;
      if (requests_[i].follows) {
        next_count_ = {};  // The window aims by this count, so it must be of the same moment.
        count(world, /*moving=*/true);
        area = area.moved(extent_.bounds.corner() - centred(extent_.bounds).corner());
      }
      views_[i] = world.view(area, std::clamp(requests_[i].level, 0, highest_level));
    }
    next_look_ = std::max(next_look_, start + (clock_now() - start) / views_share);
  }
  count(world, moving);
}

void ViewsAndCounts::count(const World& world, bool moving) {
  const Instant start = clock_now();
  const bool changed = std::exchange(seen_, world.revision()) != world.revision();
  if (!moving && changed) next_count_ = count_time_ < quick_count ? start : start + lull;
  const bool stale = counted_ != world.revision();
  extent_stale_ = stale && start < next_count_;
  if (!stale || extent_stale_) return;

  counted_ = world.revision();
  extent_ = world.extent();
  count_time_ = clock_now() - start;
  next_count_ = start + count_time_ / count_share;

  std::erase_if(populations_, [&](const PopulationSample& sample) {
    return sample.generation >= world.generation();
  });
  if (populations_.size() == graph_length) populations_.erase(populations_.begin());
  populations_.push_back({world.generation(), extent_.population});
}

void ViewsAndCounts::report(Status& status) const {
  status.views = views_;
  status.view_requests = requests_;
  status.extent = extent_;
  status.extent_stale = extent_stale_;
  status.populations = populations_;
}

}  // namespace warplife
