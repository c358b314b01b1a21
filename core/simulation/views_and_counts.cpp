#include "core/simulation/views_and_counts.hpp"

#include <utility>

#include "core/history/board_snapshot.hpp"

namespace warplife {
namespace {

// The most of a running simulation's time that each may take.
constexpr double views_share = 0.12;
constexpr double slow_count_share = 0.04;

constexpr Seconds shortest_frame{0.004};
// There most of a view's cost comes later, unseen from here, as the GPU turns to OpenGL and back.
constexpr Seconds shortest_frame_of_a_busy_gpu{0.04};
// With 32x32 cells or more to a texel, the picture changes too slowly to need that many.
constexpr int distant_level = 5;
constexpr Seconds shortest_distant_frame{0.1};
constexpr Seconds quick_count{0.002};

// A slow count waits for a lull in the editing, so that a stroke costs only its area.
constexpr Seconds lull{0.15};

constexpr size_t graph_length = 512;
constexpr int highest_level = 1024;

constexpr uint64_t most_counted_bytes = uint64_t{32} << 20;

// Marks are left out, which takes a read of the cells. None if there is too much to read.
std::optional<Int> population_within(const World& world, const Extent& all, const Box& area) {
  const Box part = intersection(area, all.bounds);
  const bool marks = world.spec().rule.marks();
  if (part.empty()) return 0;
  if (part == all.bounds && !marks) return all.population;
  if (bytes_to_read(world, part).value_or(0) > most_counted_bytes) return std::nullopt;
  return marks ? world.read(part).plane(0).population() : extent_within(world, part).population;
}

}  // namespace

void ViewsAndCounts::select(const std::optional<Box>& area) {
  selection_ = area;
  selected_.reset();
  if (area) counted_ = 0;
}

void ViewsAndCounts::request(std::vector<ViewRequest> requests) {
  requests_ = std::move(requests);
  views_.assign(requests_.size(), {});
  viewed_ = 0;
}

void ViewsAndCounts::look(const World& world, bool moving, bool flat_out) {
  const Instant start = clock_now();
  const EngineInfo& engine = world.engine_info();
  const bool gpu_is_busy = flat_out && engine.dense() && engine.processor.is_gpu;
  const bool distant = !requests_.empty() && requests_.front().level >= distant_level;
  next_look_ = start + (!gpu_is_busy ? shortest_frame
                        : distant    ? shortest_distant_frame
                                     : shortest_frame_of_a_busy_gpu);
  work_map_ = world.universe().work_map();
  if (std::exchange(viewed_, world.revision()) != world.revision()) {
    views_.assign(requests_.size(), {});
    for (size_t i = 0; i < views_.size(); ++i) {
      Box area = requests_[i].area;
      if (requests_[i].follows) {
        next_count_ = {};  // The window aims by this count, so it must be of the same moment.
        count(world, /*moving=*/true);
        area = area.moved(extent_.bounds.corner() - centred(extent_.bounds).corner());
      }
      const int level = std::clamp(requests_[i].level, 0, highest_level);
      views_[i] =
          requests_[i].awake ? world.universe().view_awake(area, level) : world.view(area, level);
    }
    // A quick count goes with every view, so that the two are of one generation.
    if (count_time_ < quick_count) count(world, moving);
    next_look_ = std::max(next_look_, start + (clock_now() - start) / views_share);
  }
  count(world, moving);
}

void ViewsAndCounts::count(const World& world, bool moving) {
  const Instant start = clock_now();
  const bool changed = std::exchange(seen_, world.revision()) != world.revision();
  if (!moving && changed) next_count_ = start + lull;
  if (count_time_ < quick_count) next_count_ = start;
  const bool stale = counted_ != world.revision();
  extent_stale_ = stale && start < next_count_;
  if (!stale || extent_stale_) return;

  counted_ = world.revision();
  extent_ = world.extent();
  selected_.reset();
  population_ = population_within(world, extent_, extent_.bounds);
  if (selection_) {
    if (const auto live = population_within(world, extent_, *selection_)) {
      selected_ = SelectedCells{*selection_, *live};
    }
  }
  count_time_ = clock_now() - start;
  next_count_ = start + count_time_ / slow_count_share;

  std::erase_if(populations_, [&](const PopulationSample& sample) {
    return sample.generation >= world.generation();
  });
  if (populations_.size() == graph_length) populations_.erase(populations_.begin());
  if (population_) populations_.push_back({world.generation(), *population_});
}

void ViewsAndCounts::report(Status& status) const {
  status.views = views_;
  status.view_requests = requests_;
  status.work_map = work_map_;
  status.extent = extent_;
  status.population = population_;
  status.extent_stale = extent_stale_;
  status.selected = selected_;
  status.populations = populations_;
}

}  // namespace warplife
