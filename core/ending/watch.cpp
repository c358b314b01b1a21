#include "core/ending/watch.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/ending/cycle.hpp"
#include "core/ending/plane.hpp"
#include "core/history/board_snapshot.hpp"

namespace warplife {
namespace {

// Of a hurried board's time. Checks may double their effort, so just after one they are at twice
// their share.
constexpr double share_for_looks = 0.005;
constexpr double share_for_checks = 0.005;
constexpr double leisure = 10;  // How much more both may take of a board that is not hurried.

constexpr Seconds between_looks{0.01};
constexpr Seconds longest_slice{1};  // A longer gap between two calls was a pause.
constexpr Seconds most_savings{5};

// A picture that comes back is seldom wrong, but its gap may be vast on an engine that leaps.
constexpr Seconds least_patience_with_a_picture{30};
// A population often is, so the effort for long periods grows slowly.
constexpr double more_time_for_ash = 1.25;

constexpr int64_t periods_tried_however_young = 1024;

// Even for a board that shows no sign, up to this many cells are worth a try.
constexpr int64_t few_cells = 50'000;

std::optional<Finding> as_finding(const std::optional<Ending>& ending) {
  return ending ? std::optional(Finding{*ending}) : std::nullopt;
}

EndCheck check_from_the_start(Past past) {
  return [past = std::move(past)](const std::stop_token& stop) { return find_ash_in(past, stop); };
}

}  // namespace

void EndWatch::start_over(const Int& generation) {
  changed_at_ = generation;
  signs_ = {};
  price_ = {};
  longest_period_tried_ = 0;
}

bool EndWatch::worth_a_check(const Sign& sign) const {
  if (sign.kind == Sign::Kind::none) return false;
  if (sign.kind != Sign::Kind::population) return savings_ >= Seconds(0);
  return savings_ >= std::max(price_, to_double(sign.population) * time_for_a_cell_of_ash);
}

EndCheck EndWatch::check_for(const World& world, const Sign& sign) {
  if (sign.kind == Sign::Kind::picture) {
    // The period may be longer than the gap, if the picture is blind to what changes.
    longest_period_tried_ = std::max<Int>(sign.gap, 2 * longest_period_tried_);
    const Effort effort{longest_period_tried_, std::max(least_patience_with_a_picture, 2 * price_)};
    return [effort, board = std::make_shared<Replica>(world)](const std::stop_token& stop) mutable {
      return as_finding(find_cycle(*std::exchange(board, nullptr), effort, stop));
    };
  }
  if (too_old_for_ash(age(world))) return check_from_the_start(past_());
  const Effort effort{age(world) / 2, std::max(more_time_for_ash * price_, savings_)};
  return [effort, board = BoardSnapshot(world)](const std::stop_token& stop) mutable {
    const Pattern whole = board.take(stop);
    return stop.stop_requested() ? std::nullopt : find_ash(whole, effort, stop);
  };
}

std::optional<EndCheck> EndWatch::look(const World& world, bool hurried) {
  const Instant start = clock_now();
  const double ease = hurried ? 1 : leisure;
  if (!last_call_) next_look_ = start + between_looks;
  const Seconds passed = std::min(start - last_call_.value_or(start), longest_slice);
  last_call_ = start;
  savings_ = std::min(savings_ + passed * share_for_checks * ease, most_savings);
  if (start < next_look_) return std::nullopt;

  const Sign sign = signs_.look(world);
  const Instant looked = clock_now();
  spent_ += looked - start;
  next_look_ = start + std::max((looked - start) / (share_for_looks * ease), between_looks);
  if (!worth_a_check(sign)) return std::nullopt;
  EndCheck check = check_for(world, sign);
  copying_ = clock_now() - looked;
  // Or the same picture would call for the same check at once. A population must not wipe them.
  if (sign.kind == Sign::Kind::picture) signs_ = {};
  return check;
}

void EndWatch::missed(Seconds took) {
  price_ = took + std::exchange(copying_, {});
  savings_ -= price_;
  spent_ += price_;
}

EndCheck EndWatch::closing_check(const World& world, Seconds time, Seconds patience) const {
  const bool open = world.spec().edges == Edges::open;
  const EndCheck from_the_start =
      open && too_old_for_ash(age(world)) ? check_from_the_start(past_()) : nullptr;
  return [=, longest = std::max<Int>(age(world), periods_tried_however_young),
          held = std::make_shared<Replica>(world)](
             const std::stop_token& stop) mutable -> std::optional<Finding> {
    const std::shared_ptr<Replica> board = std::move(held);
    const bool steady = has_steady_population(*board, stop);
    const Effort effort{longest, steady ? patience : time};
    if (!open) return as_finding(find_cycle(*board, effort, stop));
    const Int population = board->extent().population;
    const bool quick =
        population <= few_cells || to_double(population) * time_for_a_cell_of_ash < time;
    if (!steady && !quick) return std::nullopt;
    if (from_the_start) return from_the_start(stop);
    // Objects with long periods are slow to prove, and it is quicker if the whole board repeats.
    const Effort half{longest, time / 2};
    const Pattern whole = board->pattern();
    if (std::optional<Finding> ash = find_ash(whole, half, stop)) return ash;
    if (board->rule().marks()) return std::nullopt;
    if (population <= few_cells) {
      if (std::optional<Finding> found = find_return(whole, longest, stop)) return found;
    }
    return as_finding(find_cycle(*board, half, stop));
  };
}

}  // namespace warplife
