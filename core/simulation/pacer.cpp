#include "core/simulation/pacer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace warplife {
namespace {

// High speeds run in batches, rather than wake for every generation.
constexpr Seconds shortest_sleep{0.004};

// After a hold-up, no more than this is caught up with.
constexpr Seconds longest_backlog{0.1};

constexpr double most_leaps_a_second = 64;
constexpr Seconds between_doublings{0.25};

constexpr Seconds averaging_time{0.4};

}  // namespace

void Pacer::set_speed(double generations_per_second) {
  speed_ = generations_per_second >= 1 ? generations_per_second : 1;
  if (speed_ == unlimited_speed) return;
  speed_ = std::min(speed_, std::ldexp(1, limit_exponent));
  doublings_ = 0;
}

void Pacer::limit_doubling(const Int& longest_step) {
  doublings_ = std::min(doublings_, std::max(bit_width(longest_step) - 1, 0));
}

int Pacer::step_exponent() const {
  if (!leaping_) return 0;
  if (speed_ == unlimited_speed) return doublings_;
  return std::max(static_cast<int>(std::ceil(std::log2(speed_ / most_leaps_a_second))), 0);
}

Seconds Pacer::step_time() const {
  if (speed_ == unlimited_speed) return Seconds(leaping_ ? 1 / most_leaps_a_second : 0);
  return Seconds(std::ldexp(1, step_exponent()) / speed_);
}

void Pacer::start(Instant now) {
  paid_until_ = now - step_time();
  counted_since_ = doubled_at_ = now;
  counted_ = -to_double(step());  // Rates count the gaps between steps.
  achieved_ = 0;
}

Int Pacer::due(Instant now) const {
  if (flat_out()) return std::numeric_limits<int64_t>::max();
  if (now < next_due()) return 0;
  if (leaping_) return step();
  return std::max(std::min(now - paid_until_, longest_backlog).count() * speed_, 1.0);
}

Instant Pacer::next_due() const {
  return flat_out() ? Instant{} : paid_until_ + std::max(step_time(), shortest_sleep);
}

void Pacer::ran(const Int& generations, Instant now) {
  const double steps = ratio(generations, step());
  paid_until_ = std::max(paid_until_, now - longest_backlog - step_time()) + steps * step_time();
  counted_ += to_double(generations);
  if (counted_ > 0 && now - counted_since_ >= averaging_time) {
    achieved_ = std::exchange(counted_, 0) / (now - counted_since_).count();
    counted_since_ = now;
  }
  // An engine that cannot keep up cuts the step into shorter strides.
  if (leaping_ && speed_ == unlimited_speed && steps >= 1 &&
      now - doubled_at_ >= between_doublings) {
    doublings_ = std::min(doublings_ + 1, limit_exponent);
    doubled_at_ = now;
  }
}

}  // namespace warplife
