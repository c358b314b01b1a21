#include "core/ending/plane.hpp"

#include <algorithm>

#include "core/objects/ash.hpp"
#include "core/objects/identify.hpp"

namespace warplife {
namespace {

constexpr double work_a_second = 1e7;  // In an Inquiry's units.
constexpr int longer_each_try = 4;
constexpr int64_t longest_period_of_an_object = int64_t{1} << 24;

Finding finding_of(objects::Ash ash) {
  return {{.period = ash.period(),
           .since = ash.generation,
           .died = std::ranges::all_of(ash.clusters, &objects::Track::moves),
           .ships = ash.has_ships()},
          std::make_shared<const objects::Ash>(std::move(ash))};
}

}  // namespace

std::optional<Finding> find_ash(const Pattern& board, const Effort& effort,
                                const std::stop_token& stop) {
  const Instant began = clock_now();
  int64_t work = objects::endless_work;
  for (int64_t longest = periods_always_found; longest <= longest_period_of_an_object;
       longest *= longer_each_try) {
    if (auto ash = objects::prove_settled(board, longest, work, stop)) {
      return finding_of(std::move(*ash));
    }
    const Seconds spent = clock_now() - began;
    if (longest >= effort.longest_period || 2 * spent > effort.time || stop.stop_requested()) break;
    work = static_cast<int64_t>(
        std::min<double>((effort.time - spent).count() * work_a_second, objects::endless_work));
  }
  return std::nullopt;
}

std::optional<Finding> find_return(const Pattern& board, const Int& longest_period,
                                   const std::stop_token& stop) {
  constexpr int64_t most_work = 2'000'000;
  const std::optional<int64_t> period = objects::period_of_whole(
      board, to_int64(std::min<Int>(longest_period, most_work)), most_work, stop);
  if (!period) return std::nullopt;
  return Finding{
      {.period = *period, .since = board.generation, .died = board.cells.population() == 0}};
}

bool too_old_for_ash(const Int& age) { return bit_width(age) > 44; }

std::optional<Finding> find_ash_in(const Past& past, const std::stop_token& stop) {
  if (!past.origin) return std::nullopt;
  World world(past.engines, past.choice, *past.origin);
  if (!replay(world, past, stop)) return std::nullopt;
  const Pattern first = world.pattern();
  const objects::Identity identity = objects::identify(
      first, {.budget = objects::budget_for(first.cells), .sightings = false, .stop = stop});
  using objects::Kind;
  if (identity.kind != Kind::empty && !identity.settled_at) return std::nullopt;
  const auto is_ship = [](const objects::Tally& one) { return one.object.kind == Kind::spaceship; };
  return Finding{{.period = identity.period.value_or(1),
                  .since = identity.settled_at.value_or(first.generation),
                  .exact = true,
                  .died = std::ranges::all_of(identity.objects, is_ship),
                  .ships = std::ranges::any_of(identity.objects, is_ship)}};
}

}  // namespace warplife
