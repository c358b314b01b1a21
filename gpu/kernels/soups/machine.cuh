// The soup search's Machine (core/soups/settle/machine.hpp) on a warp. Lane i holds rows 2i and
// 2i + 1 of a window in four registers, so a generation is fused's circuit twice, and the shuffles
// that bring it a row from each of the lanes beside.
#pragma once

#include "core/base/bits.hpp"
#include "core/soups/settle/machine.hpp"
#include "gpu/kernels/fused/circuit.cuh"
#include "gpu/kernels/soups/job.hpp"

namespace warplife::gpu::soups {

using search::Patch;
using search::Plane;
using search::Spot;

struct Window {
  uint64_t upper;
  uint64_t lower;
};

constexpr Window operator&(Window a, Window b) { return {a.upper & b.upper, a.lower & b.lower}; }
constexpr Window operator|(Window a, Window b) { return {a.upper | b.upper, a.lower | b.lower}; }
constexpr Window operator^(Window a, Window b) { return {a.upper ^ b.upper, a.lower ^ b.lower}; }
constexpr Window without(Window a, Window b) { return {a.upper & ~b.upper, a.lower & ~b.lower}; }

constexpr uint64_t joined(uint32_t low, uint32_t high) { return uint64_t{high} << 32 | low; }

__device__ __forceinline__ uint64_t either_lane(uint64_t bits) {
  return joined(warp_or(bits), warp_or(bits >> 32));
}

template <typename Circuit>
class Machine : public WarpLimits {
 public:
  using Window = soups::Window;

  __device__ Machine(DeviceRule rule, uint64_t* keys, Findings* findings)
      : circuit_(rule), keys_(keys), findings_(findings) {}

  __device__ int key_count() const { return key_count_; }

  __device__ __forceinline__ static Window mask(Patch patch) {
    const uint64_t row = from_column(patch.left) & ~from_column(patch.right);
    const int y = 2 * lane();
    return {y >= patch.top && y < patch.bottom ? row : 0,
            y + 1 >= patch.top && y + 1 < patch.bottom ? row : 0};
  }

  __device__ __forceinline__ static Patch bounds(Window cells) {
    const uint32_t west = warp_or(cells.upper | cells.lower);
    const uint32_t east = warp_or((cells.upper | cells.lower) >> 32);
    if ((west | east) == 0) return search::nowhere();
    const int y = 2 * lane();
    return {__clz(__brev(west != 0 ? west : east)) + (west != 0 ? 0 : 32),
            warp_min(cells.upper != 0   ? y
                     : cells.lower != 0 ? y + 1
                                        : 64),
            (east != 0 ? 64 : 32) - __clz(east != 0 ? east : west),
            -warp_min(cells.lower != 0   ? -y - 2
                      : cells.upper != 0 ? -y - 1
                                         : 0)};
  }

  __device__ __forceinline__ static Window widened(Window cells) {
    return cells | Window{cells.upper << 1, cells.lower << 1} |
           Window{cells.upper >> 1, cells.lower >> 1};
  }

  // A shuffle from beyond the warp gives a lane its own value, which does no harm here.
  __device__ __forceinline__ static Window heightened(Window cells) {
    const uint64_t both = cells.upper | cells.lower;
    return {both | __shfl_up_sync(all_lanes, cells.lower, 1),
            both | __shfl_down_sync(all_lanes, cells.upper, 1)};
  }

  __device__ __forceinline__ Window advanced(Window cells, int generations) const {
    for (int i = 0; i < generations; ++i) {
      const RowPair west = next_half(cells, 0);
      const RowPair east = next_half(cells, 32);
      cells = {joined(west.upper, east.upper), joined(west.lower, east.lower)};
    }
    return cells;
  }

  __device__ __forceinline__ static Window load(Plane plane, Spot corner) {
    const uint32_t* words = words_at(plane, corner);
    return {row_at(words, plane.rows, corner.x), row_at(words + 1, plane.rows, corner.x)};
  }

  __device__ __forceinline__ static void store(Plane plane, Spot corner, Window cells,
                                               Window mask) {
    uint32_t* words = words_at(plane, corner);
    __syncwarp();
    const Window flips = (load(plane, corner) ^ cells) & mask;
    flip_row(words, plane.rows, corner.x, flips.upper);
    flip_row(words + 1, plane.rows, corner.x, flips.lower);
    __syncwarp();
  }

  template <typename Item>
  __device__ __forceinline__ static void write(Item& place, Item value) {
    __syncwarp();
    if (lane() == 0) place = value;
    __syncwarp();
  }

  template <typename Test>
  __device__ __forceinline__ static int first_where(int count, Test test) {
#pragma unroll 1
    for (int first = 0; first < count; first += warp_lanes) {
      const unsigned passed =
          __ballot_sync(all_lanes, first + lane() < count && test(first + lane()));
      if (passed != 0) return first + __ffs(passed) - 1;
    }
    return count;
  }

  __device__ __forceinline__ bool found(Window cells, Patch box) {
    const int y = 2 * lane() - box.top;
    const Window rows{cells.upper >> box.left, cells.lower >> box.left};
    if (!box.fits(8)) {
      record_large(rows, y, box.height());
      return true;
    }
    if (key_count_ == most_keys) return false;
    // Rows outside the box are zero, wherever they are shifted to.
    const uint64_t key = either_lane(rows.upper << (8 * y & 63) | rows.lower << ((8 * y + 8) & 63));
    write(keys_[key_count_++], key);
    return true;
  }

 private:
  using Row = typename Circuit::Row;

  __device__ __forceinline__ static int lane() { return static_cast<int>(threadIdx.x); }

  __device__ __forceinline__ static uint64_t from_column(int x) {
    return x >= 64 ? 0 : ~uint64_t{0} << max(x, 0);
  }

  // Strips are 32 cells wide here, so a row of a window straddles three words.
  __device__ __forceinline__ static uint32_t* words_at(Plane plane, Spot corner) {
    const unsigned index = (corner.x >> 5) * plane.rows + corner.y + 2 * lane();
    return reinterpret_cast<uint32_t*>(plane.words) + index;
  }

  __device__ __forceinline__ static uint64_t row_at(const uint32_t* words, int pitch, int x) {
    return joined(__funnelshift_r(words[0], words[pitch], x),
                  __funnelshift_r(words[pitch], words[2 * pitch], x));
  }

  // Stores go through to the L2 cache, so a row that stays the same is left alone.
  __device__ __forceinline__ static void flip_row(uint32_t* words, int pitch, int x,
                                                  uint64_t flips) {
    if (flips == 0) return;
    words[0] ^= __funnelshift_l(0, flips, x);
    words[pitch] ^= __funnelshift_l(flips, flips >> 32, x);
    words[2 * pitch] ^= __funnelshift_l(flips >> 32, 0, x);
  }

  // The compiler drops the shuffles of whatever words the circuit does not read.
  __device__ __forceinline__ static Row from_beside(Row row, bool above) {
    uint32_t words[sizeof(Row) / sizeof(uint32_t)];
    memcpy(words, &row, sizeof(Row));
#pragma unroll
    for (uint32_t& word : words) {
      word = above ? __shfl_up_sync(all_lanes, word, 1) : __shfl_down_sync(all_lanes, word, 1);
    }
    memcpy(&row, words, sizeof(Row));
    return row;
  }

  __device__ __forceinline__ RowPair next_half(Window cells, int x) const {
    const Row upper = Row::of(cells.upper << 1 >> x, cells.upper >> x, cells.upper >> 1 >> x);
    const Row lower = Row::of(cells.lower << 1 >> x, cells.lower >> x, cells.lower >> 1 >> x);
    return circuit_.next(from_beside(lower, true), upper, lower, from_beside(upper, false));
  }

  // The host drops these if the soup is given up later.
  __device__ __forceinline__ void record_large(Window rows, int y, int height) const {
    unsigned place = 0;
    if (lane() == 0) place = atomicAdd(&findings_->large_words, height + 1U);
    place = warp_or(place);
    if (place + height >= Findings::most_large_words) {
      findings_->overflowed = 1;
      return;
    }
    uint64_t* record = findings_->large + place;
    if (lane() == 0) record[0] = joined(height, blockIdx.x);
    if (y >= 0 && y < height) record[y + 1] = rows.upper;
    if (y + 1 >= 0 && y + 1 < height) record[y + 2] = rows.lower;
  }

  Circuit circuit_;
  uint64_t* keys_;
  Findings* findings_;
  int key_count_ = 0;
};

}  // namespace warplife::gpu::soups
