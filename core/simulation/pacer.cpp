#include "core/simulation/pacer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace warplife {
namespace {

// High speeds run in batches, rather than wake for every generation.
constexpr Seconds shortest_sleep{0.004};

// After a hold-up, no more than this is caught up with.
constexpr Seconds longest_backlog{0.1};

constexpr double most_leaps_a_second = 64;
constexpr Seconds between_doublings{0.25};

// No engine computes 2^20 generations in a frame.
constexpr int flat_out_exponent = 20;

constexpr Seconds averaging_time{0.4};

// A spell is late if it falls short of the speed, and the engine alone would need most of the time.
constexpr double share_of_speed_when_late = 0.9;
constexpr double share_of_time_when_late = 0.7;
constexpr int late_spells_when_behind = 3;

int exponent_for(double generations_per_second) {
  const double step =
      std::clamp(generations_per_second / most_leaps_a_second, 1.0, std::ldexp(1, limit_exponent));
  return static_cast<int>(std::ceil(std::log2(step)));
}

}  // namespace

void Pacer::set_speed(double generations_per_second) {
  speed_ = generations_per_second >= 1 ? generations_per_second : 1;
  late_spells_ = 0;
  doubled_at_ = last_ran_;
  if (speed_ == unlimited_speed) return;
  speed_ = std::min(speed_, std::ldexp(1, limit_exponent));
  doublings_ = 0;
}

void Pacer::change_engine(bool leaping, double speed_up) {
  late_spells_ = 0;
  doubled_at_ = last_ran_;
  if (std::exchange(leaping_, leaping) == leaping || speed_ != unlimited_speed) return;
  const double seconds = (last_ran_ - counted_since_).count();
  const double pace = achieved_ == 0 && seconds > 0 ? counted_ / seconds : achieved_;
  doublings_ = exponent_for(pace * std::max(speed_up, 1.0));
}

void Pacer::limit_doubling(const Int& longest_step) {
  doublings_ = std::min(doublings_, std::max(bit_width(longest_step) - 1, 0));
}

int Pacer::step_exponent() const {
  if (speed_ == unlimited_speed) return std::max(doublings_, leaping_ ? 0 : flat_out_exponent);
  return leaping_ ? exponent_for(speed_) : 0;
}

Seconds Pacer::step_time() const {
  if (speed_ == unlimited_speed) return Seconds(1 / most_leaps_a_second);
  return Seconds(std::ldexp(1, step_exponent()) / speed_);
}

void Pacer::start(Instant now) {
  paid_until_ = now - step_time();
  counted_since_ = doubled_at_ = last_ran_ = now;
  counted_ = -to_double(step());  // Rates count the gaps between steps.
  achieved_ = 0;
  spell_ = {now};
  late_spells_ = 0;
}

Int Pacer::due(Instant now) const {
  if (now < next_due()) return 0;
  if (leaping_ || speed_ == unlimited_speed) return power_of_two(step_exponent());
  return std::max(std::min(now - paid_until_, longest_backlog).count() * speed_, 1.0);
}

Instant Pacer::next_due() const { return paid_until_ + std::max(step_time(), shortest_sleep); }

bool Pacer::behind() const {
  if (speed_ != unlimited_speed) return late_spells_ >= late_spells_when_behind;
  return !leaping_ || last_ran_ - doubled_at_ > late_spells_when_behind * averaging_time;
}

void Pacer::judge(Seconds earned, Seconds work, Instant now) {
  spell_.earned += earned;
  spell_.work += work;
  // One that went wholly to a trial says nothing of this engine.
  if (now - spell_.since < averaging_time || spell_.work == Seconds(0)) return;
  const bool late = spell_.earned < share_of_speed_when_late * (now - spell_.since) &&
                    spell_.work > share_of_time_when_late * spell_.earned;
  late_spells_ = late ? late_spells_ + 1 : 0;
  spell_ = {now};
}

void Pacer::ran(const Progress& slice, Instant now) {
  const Int& generations = slice.generations;
  const double steps = ratio(generations, power_of_two(step_exponent()));
  judge(steps * step_time(), slice.elapsed, now);
  last_ran_ = now;
  paid_until_ = std::max(paid_until_, now - longest_backlog - step_time()) + steps * step_time();
  counted_ += to_double(generations);
  if (counted_ > 0 && now - counted_since_ >= averaging_time) {
    achieved_ = std::exchange(counted_, 0) / (now - counted_since_).count();
    counted_since_ = now;
  }
  // An engine that cannot keep up cuts the step into shorter strides.
  if (speed_ == unlimited_speed && steps >= 1 && now - doubled_at_ >= between_doublings) {
    doublings_ = std::min(step_exponent() + 1, limit_exponent);
    doubled_at_ = now;
  }
}

}  // namespace warplife
