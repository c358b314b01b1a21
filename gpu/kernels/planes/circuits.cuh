// Rules of many states as logic circuits, worked on 32 cells at once.
//
// Neighbours never need each other's whole state. Under a Generations rule only state 1 counts, so
// a gate or two boil a row's planes down to one word, its signal, and `fused`'s two-state circuits
// do the rest. A few more gates then make the cell's own next state.
//
// Each circuit has
//   planes, signals   how many words hold 32 cells, and how many of them their neighbours see
//   stored_planes()   fewer than `planes`, if the circuit is built in and made for any rule
//   signal(), digest() and next()
#pragma once

#include "gpu/kernels/fused/other_rules.cuh"
#include "gpu/kernels/planes/job.hpp"

namespace warplife::gpu {

// A small number for each of 32 cells: word p holds bit p of them all.
template <int bits>
struct Sliced {
  uint32_t bit[bits];

  __device__ __forceinline__ uint32_t equal_to(int number) const {
    uint32_t equal = ~0U;
#pragma unroll
    for (int p = 0; p < bits; ++p) equal &= (number >> p & 1) != 0 ? bit[p] : ~bit[p];
    return equal;
  }
};

constexpr int planes_for(int states) { return states <= 2 ? 1 : 1 + planes_for((states + 1) / 2); }

// Generations, over any two-state circuit. With no `fixed_states`, their number is data.
template <typename Base, int fixed_states = 0>
class Ageing {
 public:
  static constexpr int planes = fixed_states > 0 ? planes_for(fixed_states) : most_planes;
  static constexpr int signals = 1;
  using Row = typename Base::Row;
  using Cells = Sliced<planes>;

  __device__ explicit Ageing(const PlanesJob& job)
      : base_(job.strips.rule), oldest_((fixed_states > 0 ? fixed_states : job.rule.states) - 1) {}

  __device__ static int stored_planes(const Board& board) {
    return fixed_states > 0 ? planes : board.planes;
  }

  __device__ Sliced<1> signal(const Cells& cells) const { return {{cells.equal_to(1)}}; }

  __device__ static Row digest(Sliced<1> left, Sliced<1> cell, Sliced<1> right) {
    return Row::of(left.bit[0], cell.bit[0], right.bit[0]);
  }

  __device__ __forceinline__ Cells next(Row above, Row row, Row below, const Cells& cells) const {
    uint32_t dying = 0;
#pragma unroll
    for (int p = 1; p < planes; ++p) dying |= cells.bit[p];
    // Where a cell is not dying, its lowest bit is its signal. So the digest need not keep that.
    row.cell = cells.bit[0];
    const uint32_t lives = base_(above, row, below) & ~dying;
    const uint32_t ages = (cells.bit[0] | dying) & ~lives & ~cells.equal_to(oldest_);

    Cells next;
    uint32_t carry = ~0U;  // Adding one, a bit at a time.
#pragma unroll
    for (int p = 0; p < planes; ++p) {
      next.bit[p] = (cells.bit[p] ^ carry) & ages;
      carry &= cells.bit[p];
    }
    next.bit[0] |= lives;
    return next;
  }

 private:
  Base base_;
  int oldest_;
};

// History, over any two-state circuit. Odd states are alive, and a second signal is for state 6,
// which kills the cells beside it.
template <typename Base>
class Marking {
 public:
  static constexpr int planes = 3;
  static constexpr int signals = 2;
  using Cells = Sliced<planes>;

  struct Row {
    typename Base::Row live;
    uint32_t boundary;  // In any of the three cells.
  };

  __device__ explicit Marking(const PlanesJob& job) : base_(job.strips.rule) {}

  __device__ static int stored_planes(const Board& /*board*/) { return planes; }

  __device__ Sliced<2> signal(const Cells& cells) const {
    return {{cells.bit[0], cells.bit[1] & cells.bit[2]}};
  }

  __device__ static Row digest(Sliced<2> left, Sliced<2> cell, Sliced<2> right) {
    return {Base::Row::of(left.bit[0], cell.bit[0], right.bit[0]),
            left.bit[1] | cell.bit[1] | right.bit[1]};
  }

  __device__ __forceinline__ Cells next(Row above, Row row, Row below, const Cells& cells) const {
    const uint32_t alive = cells.bit[0];
    const uint32_t twos = cells.bit[1];
    const uint32_t fours = cells.bit[2];
    const uint32_t barred =
        lop3<choice>(alive, above.boundary | row.boundary | below.boundary, twos & fours);
    const uint32_t lives = base_(above.live, row.live, below.live) & ~barred;
    // Births take 0 and 2 to 1, and 4 to 3. Deaths take 1 to 2, and 3 and 5 to 4.
    const uint32_t marked = twos | fours;
    const uint32_t changes = lives ^ alive;
    return {{lives, lop3<choice>(changes, lop3<choice>(alive, ~marked, fours), twos),
             lop3<choice>(changes, alive & marked, fours)}};
  }

 private:
  Base base_;
};

// A table whose cells only count their neighbours in one state, as WireWorld's count electron
// heads. The total is added up once. Then for each state and plane, some totals set the bit.
template <int counted, uint64_t... outcomes>
class FixedCounting {
 public:
  static constexpr int planes = planes_for(sizeof...(outcomes));
  static constexpr int signals = 1;
  using Row = RowSum;
  using Cells = Sliced<planes>;

  __device__ explicit FixedCounting(const PlanesJob& /*job*/) {}

  __device__ static int stored_planes(const Board& /*board*/) { return planes; }

  __device__ Sliced<1> signal(const Cells& cells) const { return {{cells.equal_to(counted)}}; }

  __device__ static Row digest(Sliced<1> left, Sliced<1> cell, Sliced<1> right) {
    return Row::of(left.bit[0], cell.bit[0], right.bit[0]);
  }

  __device__ __forceinline__ Cells next(Row above, Row row, Row below, const Cells& cells) const {
    Cells next = {};
    add_from<0>(Total(above, row, below), cells, next);
    return next;
  }

 private:
  static constexpr uint64_t outcome_of(int state) {
    constexpr uint64_t all[] = {outcomes...};
    return all[state];
  }

  // As in FixedCounts: the total has the cell itself if that is counted, and wraps at 8.
  template <unsigned counts, bool with_cell>
  __device__ __forceinline__ static uint32_t among(const Total& total) {
    if constexpr (counts == 0 || counts == every_count) return counts == 0 ? 0 : ~0U;
    constexpr unsigned totals = (with_cell ? counts << 1 | (counts >> 7 & 1) : counts) & 0xFF;
    const uint32_t set = lop3<totals>(total.fours, total.twos, total.ones);
    if constexpr (((counts >> 8 ^ counts) & 1) == 0) return set;
    return set ^ (total.large & ~total.fours & (with_cell ? total.ones : ~0U));
  }

  // A loop over the states and planes, whose index is a constant.
  template <int index>
  __device__ __forceinline__ static void add_from(const Total& total, const Cells& cells,
                                                  Cells& next) {
    if constexpr (index < planes * int{sizeof...(outcomes)}) {
      constexpr int state = index / planes;
      constexpr unsigned counts = counts_that_set(index % planes, outcome_of(state));
      constexpr bool with_cell = state == counted;
      next.bit[index % planes] |= cells.equal_to(state) & among<counts, with_cell>(total);
      add_from<index + 1>(total, cells, next);
    }
  }
};

// The same with the table as data.
class AnyCounting {
 public:
  static constexpr int planes = most_counting_planes;
  static constexpr int signals = 1;
  using Row = RowSum;
  using Cells = Sliced<planes>;

  __device__ explicit AnyCounting(const PlanesJob& job) : rule_(job.rule) {}

  __device__ static int stored_planes(const Board& board) { return board.planes; }

  __device__ Sliced<1> signal(const Cells& cells) const {
    return {{cells.equal_to(rule_.counted)}};
  }

  __device__ static Row digest(Sliced<1> left, Sliced<1> cell, Sliced<1> right) {
    return Row::of(left.bit[0], cell.bit[0], right.bit[0]);
  }

  __device__ __forceinline__ Cells next(Row above, Row row, Row below, const Cells& cells) const {
    Cells next = {};
#pragma unroll 1
    for (int state = 0; state < rule_.states; ++state) {
      const uint32_t in_state = cells.equal_to(state);
#pragma unroll
      for (int p = 0; p < planes; ++p) {
        const unsigned counts = counts_that_set(p, rule_.outcomes[state]);
        if (counts == 0) continue;
        next.bit[p] |= in_state & AnyCounts({nullptr, counts | counts << 9})(above, row, below);
      }
    }
    return next;
  }

 private:
  StateRule rule_;
};

}  // namespace warplife::gpu
