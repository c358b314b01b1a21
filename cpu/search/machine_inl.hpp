// The soup search's Machine (core/soups/settle/machine.hpp) on one thread's vectors. Most of it is
// plain loops, which the compiler turns into vectors for each instruction set.
#if defined(WARPLIFE_SEARCH_MACHINE) == defined(HWY_TARGET_TOGGLE)
#ifdef WARPLIFE_SEARCH_MACHINE
#undef WARPLIFE_SEARCH_MACHINE
#else
#define WARPLIFE_SEARCH_MACHINE
#endif

#include <algorithm>
#include <bit>

#include "core/base/bits.hpp"
#include "core/soups/settle/machine.hpp"
#include "core/soups/settler.hpp"
#include "cpu/simd/square_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace warplife::cpu::HWY_NAMESPACE {

using search::Patch;
using search::Plane;
using search::Spot;
using search::window_side;

// Not over-aligned: GCC 12 would ignore that in some temporaries, and still count on it.
struct Window {
  uint64_t rows[window_side];
};

inline Window operator&(const Window& a, const Window& b) {
  Window both;
  for (int y = 0; y < window_side; ++y) both.rows[y] = a.rows[y] & b.rows[y];
  return both;
}

inline Window operator|(const Window& a, const Window& b) {
  Window either;
  for (int y = 0; y < window_side; ++y) either.rows[y] = a.rows[y] | b.rows[y];
  return either;
}

inline Window operator^(const Window& a, const Window& b) {
  Window unlike;
  for (int y = 0; y < window_side; ++y) unlike.rows[y] = a.rows[y] ^ b.rows[y];
  return unlike;
}

inline Window without(const Window& a, const Window& b) {
  Window rest;
  for (int y = 0; y < window_side; ++y) rest.rows[y] = a.rows[y] & ~b.rows[y];
  return rest;
}

struct Machine {
  using Window = HWY_NAMESPACE::Window;
  static constexpr search::Limits limits{
      .side = 2112, .patches = 192, .ships = 1024, .generations = 100'000};
  using Space = search::Workspace<limits.side, limits.ships>;

  const simd::RuleProgram& rule;
  std::vector<uint64_t> keys;
  std::vector<search::Cluster> large_clusters;

  static Window mask(Patch patch) {
    const auto row = bit_range<uint64_t>(patch.left, patch.right);
    Window cells;
    for (int y = 0; y < window_side; ++y) {
      cells.rows[y] = y >= patch.top && y < patch.bottom ? row : 0;
    }
    return cells;
  }

  static Patch bounds(const Window& cells) {
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::ScalableTag<uint64_t> words;
    constexpr int lanes = simd::HWY_NAMESPACE::lanes;
    uint64_t columns = 0;
    for (const uint64_t row : cells.rows) columns |= row;
    if (columns == 0) return search::nowhere();
    uint64_t dead_rows = 0;
    for (int y = 0; y < window_side; y += lanes) {
      uint8_t dead[8];
      hn::StoreMaskBits(words, hn::LoadU(words, cells.rows + y) == hn::Zero(words), dead);
      dead_rows |= uint64_t{dead[0]} << y;
    }
    return {std::countr_zero(columns), std::countr_one(dead_rows),
            window_side - std::countl_zero(columns), window_side - std::countl_one(dead_rows)};
  }

  static Window widened(const Window& cells) {
    Window wider;
    for (int y = 0; y < window_side; ++y) {
      wider.rows[y] = cells.rows[y] << 1 | cells.rows[y] | cells.rows[y] >> 1;
    }
    return wider;
  }

  static Window heightened(const Window& cells) {
    Window taller;
    taller.rows[0] = cells.rows[0] | cells.rows[1];
    for (int y = 1; y < window_side - 1; ++y) {
      taller.rows[y] = cells.rows[y - 1] | cells.rows[y] | cells.rows[y + 1];
    }
    taller.rows[window_side - 1] = cells.rows[window_side - 2] | cells.rows[window_side - 1];
    return taller;
  }

  Window advanced(const Window& cells, int generations) const {
    simd::HWY_NAMESPACE::Rows squares[2];
    transpose(cells.rows, squares[0].words);
    for (int done = 0; done < generations; ++done) {
      generation(rule, squares[done % 2], squares[1 - done % 2]);
    }
    Window later;
    transpose(squares[generations % 2].words, later.rows);
    return later;
  }

  // Shifting in two parts makes a shift by 64 give 0.
  static Window load(Plane plane, Spot corner) {
    const uint64_t* west = words_at(plane, corner);
    const uint64_t* east = west + plane.rows;
    const uint64_t offset = corner.x & 63;
    Window cells;
    for (int y = 0; y < window_side; ++y) {
      cells.rows[y] = west[y] >> offset | east[y] << 1 << (63 - offset);
    }
    return cells;
  }

  static void store(Plane plane, Spot corner, const Window& cells, const Window& mask) {
    uint64_t* HWY_RESTRICT west = words_at(plane, corner);
    uint64_t* HWY_RESTRICT east = west + plane.rows;
    const uint64_t offset = corner.x & 63;
    const Window flips = (load(plane, corner) ^ cells) & mask;
    for (int y = 0; y < window_side; ++y) west[y] ^= flips.rows[y] << offset;
    for (int y = 0; y < window_side; ++y) east[y] ^= flips.rows[y] >> 1 >> (63 - offset);
  }

  template <typename Item>
  static void write(Item& place, Item value) {
    place = value;
  }

  template <typename Test>
  static int first_where(int count, Test test) {
    int index = 0;
    while (index < count && !test(index)) ++index;
    return index;
  }

  bool found(const Window& cells, Patch box) {
    if (box.fits(8)) {
      uint64_t& key = keys.emplace_back();
      for (int y = 0; y < box.height(); ++y) key |= cells.rows[box.top + y] >> box.left << 8 * y;
    } else {
      search::Cluster& rows = large_clusters.emplace_back();
      for (int y = box.top; y < box.bottom; ++y) rows.push_back(cells.rows[y] >> box.left);
    }
    return true;
  }

 private:
  static uint64_t* words_at(Plane plane, Spot corner) {
    return plane.words + ((corner.x >> 6) * plane.rows + corner.y);
  }

  // Between the order of a window's rows and a square's, either way.
  static void transpose(const uint64_t* HWY_RESTRICT from, uint64_t* HWY_RESTRICT to) {
    for (int i = 0; i < 8; ++i) {
      for (int j = 0; j < 8; ++j) to[8 * i + j] = from[8 * j + i];
    }
  }
};

}  // namespace warplife::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
