// The cells that are dying, as binary counters with a plane for each digit.
//
// Only live cells count as neighbours, so only they move down the pipeline from block to block. A
// counter is read by no other cell, and is stepped where it lies. It holds the cell's state, or 0
// while the cell is alive.
#if defined(WARPLIFE_PLANES_AGES) == defined(HWY_TARGET_TOGGLE)
#ifdef WARPLIFE_PLANES_AGES
#undef WARPLIFE_PLANES_AGES
#else
#define WARPLIFE_PLANES_AGES
#endif

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "cpu/simd/layout.hpp"
#include "cpu/simd/vector_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace warplife::cpu::ageing::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;
using simd::Block;
using simd::block_rows;
using simd::Row;
using simd::sheet_span;

// Each stage works a row higher than the one before, so the rows of two blocks are under way.
class Ages {
 public:
  explicit Ages(int states)
      : states_(states), digits_(std::bit_width(static_cast<unsigned>(states - 1))) {}

  int digits() const { return static_cast<int>(digits_.size()); }

  // The block of a digit that is `stages` rows above the newest.
  std::span<Row, block_rows> block(int digit, int stages) {
    return std::span<Row, block_rows>(&digits_[digit].rows[block_rows - stages], block_rows);
  }

  // The newest block, which holds whole states, gives up its live cells.
  void take_live(Block& live) {
    for (int y = 0; y < block_rows; ++y) {
      for (int byte = 0; byte < sheet_span; byte += vector_bytes) {
        uint8_t* lowest = block(0, 0)[y].at(byte);
        const Vector dying = any_above_lowest(lowest);
        const Vector ones = load(lowest);
        store(hn::AndNot(dying, ones), live[y].at(byte));
        store(ones & dying, lowest);
      }
    }
  }

  // The reverse, for a block that has been through that many stages.
  void put_live(const Block& live, int stages) {
    for (int y = 0; y < block_rows; ++y) {
      for (int byte = 0; byte < sheet_span; byte += vector_bytes) {
        uint8_t* lowest = block(0, stages)[y].at(byte);
        store(load(lowest) | load(live[y].at(byte)), lowest);
      }
    }
  }

  // Makes way for another block.
  void shift() {
    for (Digit& digit : digits_) std::copy_n(&digit.rows[block_rows], block_rows, &digit.rows[0]);
  }

  // Finishes a stage. `next` comes as the two-state rule left it, and loses the dying cells.
  void step(int stage, const simd::Carry& carry, const Block& in, Block& next) {
    if (states_ == 3) return step_rows<3>(stage, carry, in, next);
    if (states_ == 4) return step_rows<4>(stage, carry, in, next);
    step_rows<any_number>(stage, carry, in, next);
  }

 private:
  static constexpr int any_number = 0;

  // The spare row keeps the digits of a cell out of each other's cache sets.
  struct Digit {
    std::array<Row, 2 * block_rows + 1> rows;
  };

  HWY_INLINE Vector any_above_lowest(const uint8_t* lowest) const {
    Vector any = load(lowest + sizeof(Digit));
    for (int digit = 2; digit < digits(); ++digit) any = any | load(lowest + digit * sizeof(Digit));
    return any;
  }

  // Steps a vector of counters, and returns the cells that were dying. `dies` go to state 2.
  template <int states>
  static HWY_INLINE Vector count(uint8_t* lowest, Vector dies, unsigned last_state) {
    uint8_t* twos = lowest + sizeof(Digit);
    Vector dying = load(twos);
    if constexpr (states == 3) {
      store(dies, twos);
    } else if constexpr (states == 4) {
      const Vector goes_on = hn::AndNot(load(lowest), dying);
      store(goes_on, lowest);
      store(goes_on | dies, twos);
    } else {
      // No state is above the last, so one that has all of its bits is the last.
      Vector ends = repeated(~uint64_t{0});
      if (last_state % 2 != 0) ends = load(lowest);
      uint8_t* digit = twos;
      for (unsigned rest = last_state / 2; rest != 0; rest /= 2, digit += sizeof(Digit)) {
        const Vector bits = load(digit);
        dying = dying | bits;
        if (rest % 2 != 0) ends = ends & bits;
      }
      Vector carry = dying;
      digit = lowest;
      for (unsigned rest = last_state; rest != 0; rest /= 2, digit += sizeof(Digit)) {
        const Vector bits = load(digit);
        constexpr uint8_t sum_unless_ended = (first ^ second) & ~third;
        const Vector sum = ternary<sum_unless_ended>(bits, carry, ends);
        store(digit == twos ? sum | dies : sum, digit);
        carry = carry & bits;
      }
    }
    return dying;
  }

  template <int states>
  HWY_NOINLINE void step_rows(int stage, const simd::Carry& carry, const Block& in, Block& next) {
    const unsigned last_state = states_ - 1;
    Row* counters = block(0, stage + 1).data();
    for (int y = 0; y < block_rows; ++y) {
      const Row& before = y == 0 ? carry[1] : in[y - 1];
#pragma GCC unroll 8
      for (int byte = 0; byte < sheet_span; byte += vector_bytes) {
        const Vector lives = load(next[y].at(byte));
        const Vector dies = hn::AndNot(lives, load(before.at(byte)));
        const Vector dying = count<states>(counters[y].at(byte), dies, last_state);
        store(hn::AndNot(dying, lives), next[y].at(byte));
      }
    }
  }

  int states_;
  std::vector<Digit> digits_;
};

}  // namespace warplife::cpu::ageing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
