#include "core/simulation/pacer.hpp"

#include <cmath>
#include <limits>
#include <utility>

namespace warplife {
namespace {

constexpr Seconds slice_time{0.003};
constexpr Seconds noticeable_wait{0.03};
constexpr double fastest_slice_growth = 8;

// High speeds run in batches, rather than wake for every generation.
constexpr Seconds shortest_sleep{0.004};

// After a hold-up, no more than this is caught up with.
constexpr Seconds longest_backlog{0.1};

constexpr Seconds averaging_time{0.4};
constexpr double most_generations = 1e15;

}  // namespace

void Slicer::ran(int64_t generations, Seconds time) {
  if (generations == 0) return;
  slow_ = time > noticeable_wait;
  // A slice cut short is mostly overhead, and says nothing of a full one.
  if (generations < generations_ / 2 && time < slice_time) return;
  const double growth = std::min(slice_time / time, fastest_slice_growth);
  generations_ =
      std::llround(std::min(growth * static_cast<double>(generations), most_generations));
}

void Pacer::set_speed(double generations_per_second) {
  speed_ = generations_per_second >= 1 ? generations_per_second : 1;
}

void Pacer::start(Instant now) {
  paid_until_ = now - Seconds(1 / speed_);
  counted_since_ = now;
  counted_ = -1;  // Rates count the gaps between generations.
  achieved_ = 0;
}

int64_t Pacer::due(Instant now) const {
  if (speed_ == unlimited_speed) return std::numeric_limits<int64_t>::max();
  if (now < next_due()) return 0;
  const double owed = std::min(now - paid_until_, longest_backlog).count() * speed_;
  return static_cast<int64_t>(std::clamp(owed, 1.0, most_generations));
}

Instant Pacer::next_due() const {
  if (speed_ == unlimited_speed) return {};
  return paid_until_ + std::max(Seconds(1 / speed_), shortest_sleep);
}

void Pacer::ran(int64_t generations, Instant now) {
  paid_until_ = std::max(paid_until_, now - longest_backlog - Seconds(1 / speed_)) +
                Seconds(static_cast<double>(generations) / speed_);
  counted_ += generations;
  if (counted_ > 0 && now - counted_since_ >= averaging_time) {
    achieved_ = static_cast<double>(std::exchange(counted_, 0)) / (now - counted_since_).count();
    counted_since_ = now;
  }
}

}  // namespace warplife
