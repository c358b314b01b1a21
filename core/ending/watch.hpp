// Notices the end of a running board, for the window and for `run` alike, at a small share of its
// time. It looks for signs between slices, and where they are good enough hands out a check. It
// starts no thread.
#pragma once

#include <functional>
#include <optional>

#include "core/ending/check.hpp"
#include "core/ending/past.hpp"
#include "core/ending/signs.hpp"

namespace warplife {

// Both ways to a check throw OutOfMemory if there is no room for its copy.
class EndWatch {
 public:
  EndWatch(std::function<Past()> past, Int generation)
      : past_(std::move(past)), changed_at_(std::move(generation)) {}

  // The board was changed then, so what was seen of it says nothing. Time that is owed stays owed.
  void start_over(const Int& generation);
  Int age(const World& world) const { return world.generation() - changed_at_; }

  // Call after each slice. `hurried` is whether the engine has no time to spare. Tell `missed` if
  // the check finds nothing.
  std::optional<EndCheck> look(const World& world, bool hurried);
  void missed(Seconds took);

  // For a board that has stopped, where no more signs will come. It looks for periods up to the
  // board's age for about `time`, or for `patience` if the population is steady. A small board
  // on the plane also gets find_return.
  EndCheck closing_check(const World& world, Seconds time, Seconds patience) const;

  Seconds time_spent() const { return spent_; }  // On looks, and on checks that found nothing.

 private:
  bool worth_a_check(const Sign& sign) const;
  EndCheck check_for(const World& world, const Sign& sign);

  std::function<Past()> past_;
  Int changed_at_;
  Signs signs_;
  std::optional<Instant> last_call_;
  Instant next_look_;
  Seconds savings_{};  // For checks. A good sign may overdraw them.
  Seconds price_{};    // Of the last check.
  Seconds copying_{};  // For the one under way.
  Int longest_period_tried_;
  Seconds spent_{};
};

}  // namespace warplife
