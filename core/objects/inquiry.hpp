// What every step of an identification needs: the rule, and what is left of the budget.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <stop_token>
#include <utility>

#include "core/objects/stepper.hpp"

namespace warplife::objects {

// Work is counted, and never timed, so an answer is the same on every machine. A unit is one
// generation of a 32x32 tile of Life, and other work is priced to take about as long.
inline constexpr int64_t endless_work = std::numeric_limits<int64_t>::max() / 2;

// Thrown by Inquiry::spend. The functions that take an Inquiry let it through.
struct OutOfWork : std::exception {};

class Inquiry {
 public:
  explicit Inquiry(const Rule& rule, int64_t most_work = endless_work, std::stop_token stop = {})
      : stepper_(rule), most_work_(most_work), stop_(std::move(stop)) {}
  Inquiry(const Inquiry&) = delete;  // Fields point to it.
  Inquiry& operator=(const Inquiry&) = delete;

  const Stepper& stepper() const { return stepper_; }
  const Rule& rule() const { return stepper_.rule(); }
  // Cells that are further apart than this have no neighbour in common, so they evolve alone.
  int64_t reach() const { return int64_t{2} * stepper_.range(); }

  int64_t spent() const { return spent_; }
  void spend(int64_t work) {
    spent_ += work;
    if (spent_ > most_work_) throw OutOfWork();
    if (spent_ >= next_pause_) pause();
  }
  void lift_limit() { most_work_ = endless_work; }

  void watch(std::function<void()> watcher) { watcher_ = std::move(watcher); }  // Every so often.

 private:
  void pause() {
    constexpr int64_t work_between_pauses = 4096;
    next_pause_ = spent_ + work_between_pauses;
    if (stop_.stop_requested()) throw OutOfWork();
    if (watcher_) watcher_();
  }

  Stepper stepper_;
  int64_t spent_ = 0;
  int64_t most_work_;
  int64_t next_pause_ = 0;
  std::stop_token stop_;
  std::function<void()> watcher_;
};

}  // namespace warplife::objects
