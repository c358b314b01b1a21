// The interface for your own kernel. warplife includes it ahead of your file, which defines
//
//   __global__ void step(Life life)
//
// to be launched once a generation, with a thread for each cell, in blocks of BLOCK_X x BLOCK_Y.
// Or the file declares a shape of its own, and takes its cells as bytes or as bits:
//
//   constexpr auto shape = Life::Shape().block(32, 4).cells_per_thread(128, 16);
//   __global__ void step(Life::Bits<shape> life)
//
// Only Life, BLOCK_X and BLOCK_Y are global, so that no new name can ever clash with a file's own.
#pragma once

#include "core/life/launch_shape.hpp"
#include "gpu/kernels/intrinsics.cuh"
#include "gpu/kernels/user_edges.cuh"
#include "gpu/kernels/user_launch.hpp"

inline constexpr int BLOCK_X = warplife::LaunchShape().block.x;
inline constexpr int BLOCK_Y = warplife::LaunchShape().block.y;

namespace warplife::gpu {

// Life::Shape. Each call gives the shape with one thing changed.
struct UserShape {
  // These two are not part of the interface.
  template <typename Value>
  constexpr UserShape with(Value LaunchShape::* member, Value value) const {
    UserShape changed = *this;
    changed.declared_.*member = value;
    return changed;
  }

  LaunchShape declared_;

  // Threads across and down. 32 x 8 unless declared.
  constexpr UserShape block(int x, int y) const { return with(&LaunchShape::block, {x, y}); }

  // The rectangle of cells that a thread writes. 1 x 1 unless declared.
  constexpr UserShape cells_per_thread(int x, int y) const {
    return with(&LaunchShape::cells, {x, y});
  }

  // Makes blocks overlap: this many threads on each side of one hold its neighbour's cells, and
  // are only there to compute with. None unless declared.
  constexpr UserShape halo_threads(int x, int y) const { return with(&LaunchShape::halo, {x, y}); }

  // life.generations is then this, or 1 in the launches that finish a count which is no multiple of
  // it. 1 unless declared.
  constexpr UserShape generations_per_launch(int count) const {
    return with(&LaunchShape::generations, count);
  }
};

// Life, Life::Bytes and Life::Bits. A word is 32 bits: 4 cells as bytes or 32 as bits, with the
// leftmost lowest. Every x and y counts cells.
template <typename Element, UserShape declared>
struct UserLife : UserLaunch<Element> {
  using UserLaunch<Element>::width;
  using UserLaunch<Element>::height;

  // The top-left cell of the tile that this block writes. Tiles at the right and bottom may reach
  // past the board.
  __device__ int block_x() const {
    constexpr int tile_width = shape_.tile_width();
    return this->left_ + static_cast<int>(blockIdx.x) * tile_width;
  }
  __device__ int block_y() const {
    constexpr int tile_height = shape_.tile_height();
    return this->top_ + static_cast<int>(blockIdx.y) * tile_height;
  }

  // This thread's top-left cell.
  __device__ int x() const {
    return block_x() + (static_cast<int>(threadIdx.x) - shape_.halo.x) * shape_.cells.x;
  }
  __device__ int y() const {
    return block_y() + (static_cast<int>(threadIdx.y) - shape_.halo.y) * shape_.cells.y;
  }

  // Whether this thread's cells belong to another block, so that it must not write them.
  __device__ bool in_halo() const {
    return threadIdx.x - shape_.halo.x >= unsigned{shape_.block.x - 2 * shape_.halo.x} ||
           threadIdx.y - shape_.halo.y >= unsigned{shape_.block.y - 2 * shape_.halo.y};
  }

  // Reading. Any x and y will do: beyond the border, the board's edges decide.

  // 1 if the cell lives.
  __device__ int alive(int x, int y) const {
    x = stand_in(x, width, this->edges_).index;
    y = stand_in(y, height, this->edges_).index;
    if (x == nowhere || y == nowhere) return 0;
    const Element* row = this->cells + y * this->pitch;
    return bits_ ? row[x / 32] >> x % 32 & 1 : row[x];
  }

  // 1, 2 or 4 words of cells, from x on. That is one load if they are all on the board and x is a
  // multiple of their number of cells.
  template <int count>
  __device__ __forceinline__ UserWords<count> load(int x, int y) const {
    constexpr int span = span_of<count>();
    if (this->edges_ == Edges::torus) x += x < 0 ? width : x >= width ? -width : 0;
    if (x >= 0 && x <= width - span && x % span == 0 && y >= 0 && y < height) {
      const auto* row = reinterpret_cast<const UserWords<count>*>(this->cells + y * this->pitch);
      return row[static_cast<unsigned>(x) / span];
    }
    const WordBoard board{reinterpret_cast<const uint32_t*>(this->cells),
                          this->pitch / static_cast<int>(4 / sizeof(Element)), width, height,
                          this->edges_};
    return gather<shape_.cell_bits, count>(board, x, y);
  }

  __device__ uint32_t word(int x, int y) const { return load<1>(x, y)[0]; }

  // Beyond dead edges the rule would give birth, so AND these two into each generation that another
  // is computed from. They are all ones, but for the cells of a word that must stay dead.
  __device__ uint32_t column_mask(int x) const {
    const auto before = [](int count) {
      return low_bits<uint32_t>(min(max(count, 0), 32) * shape_.cell_bits);
    };
    return (before(width - x) & ~before(-x)) | this->outside_;
  }
  __device__ uint32_t row_mask(int y) const {
    return ~((y | (height - 1 - y)) >> 31) | this->outside_;
  }

  // Writing the next generation. Cells off the board are ignored.

  __device__ void set(int x, int y, int state) const {
    static_assert(!bits_, "set() cannot write one bit of a word: use set_word() or store()");
    if (on_board(x, y)) this->next[y * this->pitch + x] = state != 0;
  }

  // x is a multiple of the words' number of cells.
  template <int count>
  __device__ void store(int x, int y, const UserWords<count>& words) const {
    if (!on_board(x, y)) return;
    auto* row = reinterpret_cast<UserWords<count>*>(this->next + y * this->pitch);
    row[static_cast<unsigned>(x) / span_of<count>()] = words;
  }

  __device__ void set_word(int x, int y, uint32_t states) const { store<1>(x, y, {{states}}); }

  // The board's rule, which is Life-like.

  __device__ bool is_conway() const { return this->rule_ == (1 << 3 | (1 << 2 | 1 << 3) << 9); }

  // 1 if a cell in this state, with this many live neighbours, lives next.
  __device__ int rule(int state, int neighbours) const {
    return this->rule_ >> (9 * state + neighbours) & 1;
  }

  // The same for 32 cells at once, from the binary digits of their numbers of neighbours.
  __device__ uint32_t rule(uint32_t states, uint32_t ones, uint32_t twos, uint32_t fours,
                           uint32_t eights) const {
    return by_count<0>(states, ones, twos, fours, eights);
  }

  // Or from those of the total of all nine cells, the middle one too.
  __device__ uint32_t rule_by_total(uint32_t states, uint32_t ones, uint32_t twos, uint32_t fours,
                                    uint32_t eights) const {
    return by_count<1>(states, ones, twos, fours, eights);
  }

  // Not part of the interface.
  static constexpr bool bits_ = sizeof(Element) > 1;
  static constexpr LaunchShape shape_ =
      declared.with(&LaunchShape::cell_bits, bits_ ? 1 : 8).declared_;

 private:
  static constexpr bool within(long long value, int least, int most) {
    return value >= least && value <= most;
  }

  static constexpr long long most_side = 32768;
  static_assert(shape_.block.x > 0 && within(1LL * shape_.block.x * shape_.block.y, 1, 1024),
                "block(): a block has from 1 to 1024 threads");
  static_assert(shape_.cells.x > 0 && shape_.cells.y > 0,
                "cells_per_thread(): a thread has at least one cell each way");
  static_assert(1LL * shape_.block.x * shape_.cells.x <= most_side &&
                    1LL * shape_.block.y * shape_.cells.y <= most_side,
                "cells_per_thread(): a block covers at most 32768 cells each way");
  static_assert(within(shape_.halo.x, 0, (shape_.block.x - 1) / 2) &&
                    within(shape_.halo.y, 0, (shape_.block.y - 1) / 2),
                "halo_threads(): from 0 on each side, and leave a thread between the two sides");
  static_assert(within(shape_.generations, 1, 64), "generations_per_launch(): from 1 to 64");
  static_assert(!bits_ || shape_.tile_width() % 32 == 0,
                "Life::Bits: a block writes whole words, so a multiple of 32 cells across");

  template <int count>
  static constexpr int span_of() {
    static_assert(count == 1 || count == 2 || count == 4, "a load or store is of 1, 2 or 4 words");
    return count * 32 / shape_.cell_bits;
  }

  __device__ bool on_board(int x, int y) const {
    return x >= 0 && x < width && y >= 0 && y < height;
  }

  // Each count's outcome is a word of zeros or of ones, and its digits choose among them. A live
  // cell adds `self` to its own count.
  template <int self>
  __device__ uint32_t by_count(uint32_t states, uint32_t ones, uint32_t twos, uint32_t fours,
                               uint32_t eights) const {
    const auto pick = [](uint32_t by, uint32_t set, uint32_t clear) {
      return lop3<0xCA>(by, set, clear);
    };
    const auto of = [&](int count) {
      const uint32_t born = this->outcomes_[count];
      const uint32_t kept = this->outcomes_[9 + count - self];
      return count < self ? born : count > 8 ? kept : pick(states, kept, born);
    };
    const auto of_four = [&](int first) {
      return pick(twos, pick(ones, of(first + 3), of(first + 2)),
                  pick(ones, of(first + 1), of(first)));
    };
    return pick(eights, self == 1 ? pick(ones, of(9), of(8)) : of(8),
                pick(fours, of_four(4), of_four(0)));
  }
};

}  // namespace warplife::gpu

struct Life : warplife::gpu::UserLife<unsigned char, warplife::gpu::UserShape{}> {
  using Shape = warplife::gpu::UserShape;

  template <Shape shape>
  using Bytes = warplife::gpu::UserLife<unsigned char, shape>;

  template <Shape shape>
  using Bits = warplife::gpu::UserLife<uint32_t, shape>;

  template <int count>
  using Words = warplife::gpu::UserWords<count>;

  // Any function of three words' bits, in one instruction. To get its table, apply the function to
  // 0xF0, 0xCC and 0xAA.
  template <unsigned table>
  __device__ static uint32_t gate(uint32_t a, uint32_t b, uint32_t c) {
    return warplife::gpu::lop3<(table & 0xFF)>(a, b, c);
  }
};
