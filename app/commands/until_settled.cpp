#include "app/commands/until_settled.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/ending/onset.hpp"

namespace warplife {
namespace {

// For the check at the limit.
constexpr double share_of_the_run = 0.005;
constexpr Seconds least_time{0.02};
// A run that leaps to its limit has shown no signs, but has time left.
constexpr Seconds instant{0.3};
constexpr Seconds least_patience{30};

template <typename Copy>
auto with_a_copy(Copy copy) {
  try {
    return copy();
  } catch (const OutOfMemory& shortage) {
    throw OutOfMemory(
        fmt::format("--until-settled has no room for a second board: {}", shortage.what()));
  }
}

}  // namespace

void UntilSettled::after_slice(const World& world, const std::stop_token& stop) {
  const std::optional<EndCheck> check =
      with_a_copy([&] { return watch_.look(world, /*hurried=*/true); });
  if (!check) return;
  const Instant start = clock_now();
  noticed_ = (*check)(stop);
  if (!noticed_) watch_.missed(clock_now() - start);
}

std::optional<Ending> UntilSettled::conclude(World& world, const Int& limit,
                                             const std::stop_token& stop) {
  if (!noticed_) {
    const Seconds run = clock_now() - began_;
    const Seconds time = std::max({share_of_the_run * run, least_time, instant - run});
    const Seconds patience = std::max(4 * run, least_patience);
    noticed_ = with_a_copy([&] { return watch_.closing_check(world, time, patience); })(stop);
  }
  if (!noticed_) return std::nullopt;
  std::optional<Onset> onset = with_a_copy([&] { return find_onset(*noticed_, past_, stop); });
  if (stop.stop_requested()) return std::nullopt;
  if (!onset) {
    throw LimitReached(fmt::format("the board repeats by generation {}, but a second run did not",
                                   noticed_->ending.since));
  }
  if (onset->ending.since > limit) return std::nullopt;
  world.restore(std::move(onset->board));
  return onset->ending;
}

}  // namespace warplife
