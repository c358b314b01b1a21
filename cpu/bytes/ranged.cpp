// Larger than Life and HROT: each total comes from the one beside it, and each of those steps from
// the one above it.
//
// Call a cell's total less its left neighbour's its slope. From one row to the next, a slope
// changes only by the cells at the corners of the neighbourhood. So a row of slopes is kept up to
// date by adding and taking away shifted rows of the board, 64 cells at once, and a running sum
// along it gives the totals. A square has four corners at any range; a diamond or a circle has 5 to
// 8 for each cell of its range, and that is what limits them.
#include "core/life/ranged.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "cpu/bytes/engine.hpp"
#include "cpu/bytes/ranged_rows.hpp"
#include "cpu/sources.hpp"

namespace warplife::cpu {
namespace {

using namespace ranged;

// It bounds the rows that a thread keeps: 10 MB at the longest range.
constexpr int64_t widest_strip = 8192;

// How far left of and above the last cell within range each lies. There are as many of each kind.
struct Corners {
  std::vector<Point> added;
  std::vector<Point> taken;
};

Corners corners_of(const Ranged& rule) {
  const int64_t side = 2 * rule.range + 2;
  std::vector<int8_t> weights(side * side);  // Where rectangles meet, their corners may cancel.
  for (const Rect part : rule.neighbourhood) {
    const auto weight = [&](int64_t x, int64_t y) -> int8_t& {
      return weights[(rule.range + 1 - y) * side + rule.range + 1 - x];
    };
    ++weight(part.right(), part.bottom());
    --weight(part.x, part.bottom());
    --weight(part.right(), part.y);
    ++weight(part.x, part.y);
  }
  Corners corners;
  for (int64_t i = 0; i < side * side; ++i) {
    std::vector<Point>& kind = weights[i] > 0 ? corners.added : corners.taken;
    for (int left = std::abs(weights[i]); left > 0; --left) kind.push_back({i % side, i / side});
  }
  return corners;
}

Outcomes outcomes_of(const Rule& step) {
  const Ranged& rule = *step.ranged();
  Outcomes outcomes{.states = rule.states,
                    .alive_key = static_cast<int>(rule.birth.size()) - 1,
                    .lives = {rule.birth.begin(), rule.birth.end()}};
  outcomes.lives.insert(outcomes.lives.end(), rule.survival.begin(), rule.survival.end());
  for (int key = 1; key < std::ssize(outcomes.lives); ++key) {
    if (outcomes.lives[key] != outcomes.lives[key - 1]) outcomes.flips.push_back(key);
  }
  return outcomes;
}

// The latest rows of a strip, as 0 and 1. Whatever lies above or left of them reads as 0.
class RecentRows {
 public:
  RecentRows(int range, int64_t width)
      : rows_(2 * range + 2), pitch_(rows_ + width), cells_(rows_ * pitch_) {}

  // In place of the oldest.
  uint8_t* add_row() {
    newest_ = newest_ + 1 == rows_ ? 0 : newest_ + 1;
    return back_by({});
  }

  uint8_t* back_by(Point back) {
    const int64_t row = newest_ - back.y + (newest_ < back.y ? rows_ : 0);
    return &cells_[row * pitch_ + rows_ - back.x];
  }

 private:
  int64_t rows_;  // And as many columns of zeros on the left.
  int64_t pitch_;
  std::vector<uint8_t> cells_;
  int64_t newest_ = 0;
};

// Count holds any key. Narrower ones are twice as many to a vector.
template <typename Count>
class RangedEngine final : public ByteEngine {
 public:
  RangedEngine(const BoardSpec& spec, const EngineOptions& options)
      : ByteEngine(spec, options),
        corners_(corners_of(*spec.rule.ranged())),
        outcomes_{outcomes_of(spec.rule.at_parity(false)), outcomes_of(spec.rule.at_parity(true))} {
  }

  // An operation on 32 bits does four cells of a corner, and one or two of the rest.
  Workload workload() const override {
    const auto cells = static_cast<double>(spec().size.cells());
    const auto corners = static_cast<double>(2 * corners_.added.size());
    const auto on_counts = static_cast<double>(20 + 2 * outcomes_[0].flips.size());
    return {.bytes = 2 * cells,
            .operations = (corners + std::min(on_counts, 64.0) * sizeof(Count)) / 4 * cells};
  }

 private:
  void step(Rect area, const std::stop_token& stop) override {
    for (int64_t x = area.x; x < area.right(); x += widest_strip) {
      step_strip({x, area.y, std::min(widest_strip, area.right() - x), area.height}, stop);
    }
  }

  // Sums start from nothing at the top left of all that is within range of the strip. Each is kept
  // at the last cell within range of its own, which is `range` to the right and below.
  void step_strip(Rect strip, const std::stop_token& stop) {
    const int range = spec().rule.range();
    const Rect source = strip.grown(range);
    std::vector<Count> slopes(round_up(source.width, widest_vector));
    std::vector<Count> totals(slopes.size());
    RecentRows recent(range, std::ssize(slopes));
    for (int64_t y = source.y; y < source.bottom(); ++y) {
      const std::span<uint8_t> newest(recent.add_row(), slopes.size());
      read_row({source.x, y}, newest.first(source.width));
      if (spec().rule.states() > 2) {
        for (uint8_t& state : newest) state = state == 1 ? 1 : 0;
      }
      if (!add_corners(recent, slopes, stop)) return;
      if (y - range < strip.y) continue;
      prefetch_rows(strip, y + 1, y - range + 1);
      steps_.sum_along(std::span(slopes).first(source.width), totals.data());
      steps_.decide(outcomes_[odd() ? 1 : 0], &totals[source.width - strip.width],
                    &row(y - range)[strip.x], next_row(y - range).subspan(strip.x, strip.width));
    }
  }

  // The next to be read and written. The processor's own prefetching stops at every page.
  void prefetch_rows(Rect strip, int64_t read, int64_t written) {
    if (read >= spec().size.height) return;
    for (int64_t x = strip.x; x < strip.right(); x += 64) {
      __builtin_prefetch(&row(read)[x]);
      __builtin_prefetch(&next_row(written)[x]);
    }
  }

  // False if it was stopped: a chequered neighbourhood has up to two million corners.
  bool add_corners(RecentRows& recent, std::span<Count> slopes, const std::stop_token& stop) const {
    std::array<RowPair, RowSteps<Count>::most_pairs> pairs;
    for (size_t first = 0; first < corners_.added.size(); first += pairs.size()) {
      if (stop.stop_requested()) return false;
      const size_t count = std::min(pairs.size(), corners_.added.size() - first);
      for (size_t i = 0; i < count; ++i) {
        pairs[i] = {recent.back_by(corners_.added[first + i]),
                    recent.back_by(corners_.taken[first + i])};
      }
      steps_.add_pairs({pairs.data(), count}, slopes);
    }
    return true;
  }

  RowSteps<Count> steps_ = row_steps<Count>();
  Corners corners_;
  std::array<Outcomes, 2> outcomes_;  // From even and odd generations.
};

std::unique_ptr<Engine> make_ranged(const BoardSpec& spec, const EngineOptions& options) {
  if (2 * spec.rule.ranged()->birth.size() <= INT16_MAX) {
    return std::make_unique<RangedEngine<int16_t>>(spec, options);
  }
  return std::make_unique<RangedEngine<int32_t>>(spec, options);
}

}  // namespace

EngineInfo ranged_engine() {
  return {
      .name = "cpu-ranged",
      .idea =
          "Keeps running sums down and along the board, which change only by the cells at the "
          "neighbourhood's corners. It is limited by their number: four for a square of any range.",
      .processor = host_processor(),
      .rules = RuleSupport::ranged,
      .preference = Preference::everywhere(12),
      .guess = Guess{.generation = Seconds(1e-6), .cell = Seconds(2e-10), .copy = Seconds(5e-10)},
      .bytes_needed = ByteEngine::bytes_needed,
      .sources = sources({"bytes/ranged"}),
      .factory = make_ranged,
  };
}

}  // namespace warplife::cpu
