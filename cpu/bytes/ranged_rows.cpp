// Highway compiles this file once for each instruction set, and picks one when the program runs.
#include "cpu/bytes/ranged_rows.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

// The same sets as cpu/simd/pipeline.cpp, as Highway keeps one choice for the whole program.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/bytes/ranged_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warplife::cpu::ranged::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <typename Count>
void add_pairs(std::span<const RowPair> pairs, std::span<Count> slopes) {
  const hn::CappedTag<uint8_t, widest_vector> bytes;
  const hn::CappedTag<Count, widest_vector> counts;
  const hn::Rebind<int8_t, decltype(counts)> narrow;
  for (size_t x = 0; x < slopes.size(); x += Lanes(bytes)) {
    auto sum = Zero(bytes);
    for (const auto [added, taken] : pairs) {
      sum = hn::Add(sum, hn::Sub(LoadU(bytes, added + x), LoadU(bytes, taken + x)));
    }
    alignas(widest_vector) int8_t sums[widest_vector];
    const hn::RebindToSigned<decltype(bytes)> signed_bytes;
    hn::Store(BitCast(signed_bytes, sum), signed_bytes, sums);
    for (size_t i = 0; i < Lanes(bytes); i += Lanes(counts)) {
      Count* part = &slopes[x + i];
      hn::StoreU(hn::Add(LoadU(counts, part), PromoteTo(counts, LoadU(narrow, sums + i))), counts,
                 part);
    }
  }
}

// Shifts are cheap only within 16 bytes, so that is the vector here.
template <typename Count>
void sum_along(std::span<const Count> slopes, Count* totals) {
#if HWY_TARGET == HWY_SCALAR
  std::partial_sum(slopes.begin(), slopes.end(), totals);
#else
  constexpr int lanes = 16 / sizeof(Count);
  const hn::Full128<Count> counts;
  auto before = Zero(counts);
  for (size_t x = 0; x < slopes.size(); x += lanes) {
    auto sum = LoadU(counts, slopes.data() + x);
    sum = hn::Add(sum, hn::ShiftLeftLanes<1>(counts, sum));
    sum = hn::Add(sum, hn::ShiftLeftLanes<2>(counts, sum));
    if constexpr (lanes == 8) sum = hn::Add(sum, hn::ShiftLeftLanes<4>(counts, sum));
    hn::StoreU(hn::Add(sum, before), counts, totals + x);
    before = hn::Add(before, hn::Broadcast<lanes - 1>(sum));
  }
#endif
}

// With no branches, which a soup would mispredict.
template <typename Count>
void decide_singly(const Outcomes& rule, const Count* totals, const uint8_t* cells,
                   std::span<uint8_t> next) {
  const uint8_t* lives = rule.lives.data();
  const int alive_key = rule.alive_key;
  const int oldest = rule.states - 1;
  for (size_t x = 0; x < next.size(); ++x) {
    const int state = cells[x];
    const int alive = lives[totals[x] + int{state == 1} * alive_key] & int{state < 2};
    const int ages = int{state != 0} & int{state != oldest} & (1 - alive);
    next[x] = alive + ages * (state + 1);
  }
}

// Vectors cannot look up a long table, but most rules' tables are a few long runs. A cell lives if
// its key is past an odd number of flips.
template <typename Count, size_t most_lanes = 64 / sizeof(Count)>
void decide(const Outcomes& rule, const Count* totals, const uint8_t* cells,
            std::span<uint8_t> next) {
  const hn::CappedTag<Count, most_lanes> counts;
  const hn::Rebind<uint8_t, decltype(counts)> bytes;
  const size_t lanes = Lanes(counts);
  const std::span<const int> flips = rule.flips;
  if constexpr (most_lanes > 8) {
    if (next.size() < lanes) return decide<Count, most_lanes / 2>(rule, totals, cells, next);
  }
  if (next.size() < lanes || flips.size() > 3 * lanes) {
    return decide_singly(rule, totals, cells, next);
  }
  const auto zero = Zero(counts);
  const auto one = Set(counts, 1);
  const auto alive_key = Set(counts, rule.alive_key);
  const auto oldest = Set(counts, rule.states - 1);
  for (size_t start = 0; start < next.size(); start += lanes) {
    const size_t x = std::min(start, next.size() - lanes);  // The last overlaps the one before.
    const auto state = PromoteTo(counts, LoadU(bytes, cells + x));
    const auto key =
        hn::Add(LoadU(counts, totals + x), hn::IfThenElseZero(hn::Eq(state, one), alive_key));
    auto dies = hn::Not(zero);  // In the sign bit.
    for (const int flip : flips) dies = hn::Xor(dies, hn::Not(hn::Sub(key, Set(counts, flip))));
    const auto aged =
        hn::IfThenZeroElse(hn::Or(hn::Eq(state, zero), hn::Eq(state, oldest)), hn::Add(state, one));
    const auto ages = hn::Or(hn::Lt(dies, zero), hn::Gt(state, one));
    hn::StoreU(DemoteTo(bytes, hn::IfThenElse(ages, aged, one)), bytes, &next[x]);
  }
}

std::tuple<RowSteps<int16_t>, RowSteps<int32_t>> all_row_steps() {
  return {{add_pairs<int16_t>, sum_along<int16_t>, decide<int16_t>},
          {add_pairs<int32_t>, sum_along<int32_t>, decide<int32_t>}};
}

}  // namespace warplife::cpu::ranged::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warplife::cpu::ranged {

HWY_EXPORT(all_row_steps);

template <typename Count>
RowSteps<Count> row_steps() {
  return std::get<RowSteps<Count>>(HWY_DYNAMIC_DISPATCH(all_row_steps)());
}

template RowSteps<int16_t> row_steps();
template RowSteps<int32_t> row_steps();

}  // namespace warplife::cpu::ranged
#endif
