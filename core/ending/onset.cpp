// Once a board is the same as it will be a period later, it always is. So the first such generation
// is found by halving: first among the checkpoints, and then among the generations after one. On
// the plane the test is whether the board is just the objects of its ash.
#include "core/ending/onset.hpp"

#include <algorithm>

#include "core/history/board_snapshot.hpp"
#include "core/objects/ash.hpp"

namespace warplife {
namespace {

constexpr int shortest_gallop = 256;

// A generation, and the one a period later. On the plane they are the same.
struct Pair {
  Pattern board;
  Pattern later;
};

Int power_of_two_within(const Int& number) { return power_of_two(bit_width(number) - 1); }

struct Stopped : std::exception {};

class Bisection {
 public:
  Bisection(World& world, const Finding& finding, std::stop_token stop)
      : world_(world), ending_(finding.ending), ash_(finding.ash.get()), stop_(std::move(stop)) {}

  std::optional<Pattern> first_generation(const Past& past) {
    if (!ending_.exact) sort_checkpoints(past.checkpoints);
    if (!before_) {
      if (!past.origin) return std::nullopt;
      world_.restore(*past.origin);
      if (!replay(world_, past, stop_)) throw Stopped();
      if (ending_.exact) return after_running(ending_.since - world_.generation());
      const Pair origin = pair_here();
      // Even then, on the plane, a ship may brush past something later.
      if (sort(origin)) before_ = origin;
    }
    if (!close_in()) return std::nullopt;
    return ash_ != nullptr ? after_the_last_brush() : after_;
  }

 private:
  // Keeps it as the nearer bound on its side. True if the board has ended there.
  bool sort(Pair pair) {
    const bool ended = ash_ != nullptr ? objects::is_just(*ash_, pair.board)
                                       : pair.board.cells == pair.later.cells;
    if (ended) {
      after_ = std::move(pair.board);
    } else {
      before_ = std::move(pair);
    }
    return ended;
  }

  void sort_checkpoints(std::span<const SharedStart> checkpoints) {
    while (!checkpoints.empty()) {
      const size_t middle = checkpoints.size() / 2;
      world_.restore(*checkpoints[middle]);
      const bool ended = world_.generation() > ending_.since || sort(pair_here());
      checkpoints = ended ? checkpoints.first(middle) : checkpoints.subspan(middle + 1);
    }
  }

  // False if the board has not ended even where it was found to.
  bool close_in() {
    const Int first = before_->board.generation;
    while (true) {
      const Int from = before_->board.generation;
      const Int gap = (after_ ? after_->generation : Int(ending_.since + 1)) - from;
      if (gap <= 1) return after_.has_value();
      // After a leap, the end may be much nearer than the generation at which it was noticed.
      const Int gallop = std::max<Int>((from - first) / 2, shortest_gallop);
      const Int to = from + power_of_two_within(std::min<Int>(gap / 2, gallop));
      Pattern board = at(to);
      sort({board, ash_ != nullptr ? board : at(to + ending_.period)});
    }
  }

  // A ship can graze something and leave both as they were, which halving may step over. So every
  // generation is run from the last that differs until one that is proven.
  std::optional<Pattern> after_the_last_brush() {
    int64_t longest = objects::least_period_for_sparks;
    for (const objects::Track& track : ash_->clusters) {
      longest = std::max(longest, track.cycle->period());
    }
    std::optional<objects::Ash> nearer;
    for (Int on = 0; !nearer && after_->generation + on < ash_->generation; on = 4 * on + 64) {
      const Pattern board = on == 0 ? *after_ : at(after_->generation + on);
      nearer = objects::prove_settled(board, longest, objects::endless_work, stop_);
    }
    const std::optional<Int> since =
        objects::settled_at(nearer ? *nearer : *ash_, before_->board, stop_);
    if (!since) return std::nullopt;
    return since == after_->generation ? after_ : at(*since);
  }

  Pattern after_running(const Int& generations) {
    world_.advance(generations, stop_);
    Pattern board = BoardSnapshot(world_).take(stop_);
    if (stop_.stop_requested()) throw Stopped();
    return board;
  }

  Pair pair_here() {
    const Pattern board = after_running(0);
    return {board, ash_ != nullptr ? board : after_running(ending_.period)};
  }

  Pattern at(const Int& generation) {
    const Pattern& nearest =
        before_->later.generation <= generation ? before_->later : before_->board;
    if (world_.generation() < nearest.generation || world_.generation() > generation) {
      world_.restore(nearest);
    }
    return after_running(generation - world_.generation());
  }

  World& world_;
  const Ending& ending_;
  const objects::Ash* ash_;
  std::stop_token stop_;
  std::optional<Pair> before_;    // The latest at which it has not ended, or else the first of all.
  std::optional<Pattern> after_;  // The earliest at which it has.
};

}  // namespace

std::optional<Onset> find_onset(const Finding& finding, const Past& past,
                                const std::stop_token& stop) {
  const SharedStart start = past.checkpoints.empty() ? past.origin : past.checkpoints.front();
  if (!start) return std::nullopt;
  Ending ending = finding.ending;
  World world(past.engines, past.choice, *start, /*planned=*/ending.since + ending.period);
  try {
    std::optional<Pattern> board = Bisection(world, finding, stop).first_generation(past);
    if (!board) return std::nullopt;
    ending.since = board->generation;
    ending.exact = true;
    // Against a flashing background it was compared two generations apart.
    if (board->cells.population() == 0) ending.period = 1;
    return Onset{ending, std::move(*board)};
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

}  // namespace warplife
