// The soup search's Machine (core/soups/settle/machine.hpp) on one thread's vectors.
//
// A window keeps its rows in the order that simd/square_inl.hpp wants: every eighth row together.
// So do the planes, in which a window is then eight short runs of words, and nothing is transposed.
#if defined(WARPLIFE_SEARCH_MACHINE) == defined(HWY_TARGET_TOGGLE)
#ifdef WARPLIFE_SEARCH_MACHINE
#undef WARPLIFE_SEARCH_MACHINE
#else
#define WARPLIFE_SEARCH_MACHINE
#endif

#include <algorithm>
#include <array>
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

using namespace simd::HWY_NAMESPACE;

// Not over-aligned, as Rows is: GCC 12 would ignore that in some temporaries, and still count on
// it.
struct Window {
  uint64_t words[window_side];

  uint64_t& row(int y) { return words[y % 8 * 8 + y / 8]; }
  uint64_t row(int y) const { return words[y % 8 * 8 + y / 8]; }
  HWY_INLINE Vector vector_at(int word) const { return hn::LoadU(Words(), words + word); }
};

// `vector_at(word)` gives the vector that starts at that word.
template <typename VectorAt>
HWY_INLINE Window window_of(VectorAt vector_at) {
  Window cells;
#pragma GCC unroll 32
  for (int word = 0; word < window_side; word += lanes) {
    hn::StoreU(vector_at(word), Words(), cells.words + word);
  }
  return cells;
}

inline Window operator&(const Window& a, const Window& b) {
  return window_of([&](int i) HWY_ATTR { return a.vector_at(i) & b.vector_at(i); });
}

inline Window operator|(const Window& a, const Window& b) {
  return window_of([&](int i) HWY_ATTR { return a.vector_at(i) | b.vector_at(i); });
}

inline Window operator^(const Window& a, const Window& b) {
  return window_of([&](int i) HWY_ATTR { return a.vector_at(i) ^ b.vector_at(i); });
}

inline Window without(const Window& a, const Window& b) {
  return window_of([&](int i) HWY_ATTR { return hn::AndNot(b.vector_at(i), a.vector_at(i)); });
}

// For each y, the window that is alive from that row down.
inline constexpr auto from_row = [] {
  std::array<Window, window_side + 1> masks{};
  for (int top = 0; top < window_side; ++top) {
    for (int y = top; y < window_side; ++y) masks[top].words[y % 8 * 8 + y / 8] = ~uint64_t{0};
  }
  return masks;
}();

struct Machine {
  using Window = HWY_NAMESPACE::Window;
  static constexpr search::Limits limits{
      .side = 2112, .patches = 192, .ships = 1024, .generations = 100'000};
  using Space = search::Workspace<limits.side, limits.ships>;

  const simd::RuleProgram& rule;
  std::vector<uint64_t> keys;
  std::vector<search::Cluster> large_clusters;

  static Window mask(Patch patch) {
    const Vector row = repeated(bit_range<uint64_t>(patch.left, patch.right));
    const Window& from_top = from_row[std::clamp(patch.top, 0, window_side)];
    const Window& below = from_row[std::clamp(patch.bottom, 0, window_side)];
    return window_of([&](int i) HWY_ATTR {
      return hn::AndNot(below.vector_at(i), from_top.vector_at(i)) & row;
    });
  }

  static Patch bounds(const Window& cells) {
    Vector any = repeated(0);
    uint64_t live = ~uint64_t{0};  // A bit for each word.
#pragma GCC unroll 32
    for (int i = 0; i < window_side; i += lanes) {
      any = any | cells.vector_at(i);
      uint8_t dead[8];
      hn::StoreMaskBits(Words(), cells.vector_at(i) == repeated(0), dead);
      live ^= uint64_t{dead[0]} << i;
    }
    if (live == 0) return search::nowhere();
    uint64_t any_lanes[lanes];
    hn::StoreU(any, Words(), any_lanes);
    uint64_t columns = 0;
    for (const uint64_t lane : any_lanes) columns |= lane;
    // Byte y % 8 of `live` has row y as its bit y / 8.
    constexpr uint64_t each_byte = 0x0101010101010101;
    uint64_t eighths = live | live >> 32;
    eighths |= eighths >> 16;
    eighths = (eighths | eighths >> 8) & 0xFF;
    const int first = std::countr_zero(eighths);
    const int last = 63 - std::countl_zero(eighths);
    return {std::countr_zero(columns), 8 * first + std::countr_zero(live >> first & each_byte) / 8,
            window_side - std::countl_zero(columns),
            8 * last + 8 - std::countl_zero(live >> last & each_byte) / 8};
  }

  static Window widened(const Window& cells) {
    return window_of([&](int i) HWY_ATTR {
      const Vector rows = cells.vector_at(i);
      return hn::ShiftLeft<1>(rows) | rows | hn::ShiftRight<1>(rows);
    });
  }

  static Window heightened(const Window& cells) {
    // Eight words on is a row down, but for the last eight, which are followed by the first.
    Window taller = window_of([&](int i) HWY_ATTR {
      return cells.vector_at(i < 8 ? i : i - 8) | cells.vector_at(i) |
             cells.vector_at(i < 56 ? i + 8 : i);
    });
    for (int y = 8; y < window_side; y += 8) {
      taller.row(y) |= cells.row(y - 1);
      taller.row(y - 1) |= cells.row(y);
    }
    return taller;
  }

  HWY_NOINLINE Window advanced(const Window& cells, int generations) const {
    Rows squares[2];
    for (int i = 0; i < window_side; i += lanes) {
      hn::Store(cells.vector_at(i), Words(), squares[0].words + i);
    }
    for (int done = 0; done < generations; ++done) {
      generation(rule, squares[done % 2], squares[1 - done % 2]);
    }
    const uint64_t* later = squares[generations % 2].words;
    return window_of([&](int i) HWY_ATTR { return hn::Load(Words(), later + i); });
  }

  static Window load(Plane plane, Spot corner) {
    return window_of([=](int i) HWY_ATTR {
      return straddling(words_at(plane, corner, i), plane.rows, corner.x);
    });
  }

  HWY_NOINLINE static void store(Plane plane, Spot corner, const Window& cells,
                                 const Window& mask) {
    const int offset = corner.x & 63;
#pragma GCC unroll 32
    for (int i = 0; i < window_side; i += lanes) {
      uint64_t* west = words_at(plane, corner, i);
      uint64_t* east = west + plane.rows;
      const Vector flips =
          (straddling(west, plane.rows, corner.x) ^ cells.vector_at(i)) & mask.vector_at(i);
      const Vector spill = hn::ShiftRightSame(hn::ShiftRight<1>(flips), 63 - offset);
      hn::StoreU(hn::LoadU(Words(), west) ^ hn::ShiftLeftSame(flips, offset), Words(), west);
      hn::StoreU(hn::LoadU(Words(), east) ^ spill, Words(), east);
    }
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

  HWY_NOINLINE bool found(const Window& cells, Patch box) {
    if (box.fits(8)) {
      uint64_t& key = keys.emplace_back();
      for (int y = 0; y < box.height(); ++y) key |= cells.row(box.top + y) >> box.left << 8 * y;
    } else {
      search::Cluster& rows = large_clusters.emplace_back();
      for (int y = box.top; y < box.bottom; ++y) rows.push_back(cells.row(y) >> box.left);
    }
    return true;
  }

 private:
  // Where a window's word starts, in a strip of 64 cells.
  HWY_INLINE static uint64_t* words_at(Plane plane, Spot corner, int word) {
    const int y = corner.y + word / 8;
    return plane.words + ((corner.x >> 6) * plane.rows + (y & 7) * (plane.rows >> 3) + (y >> 3)) +
           word % 8;
  }

  // Shifting in two parts makes a shift by 64 give 0.
  HWY_INLINE static Vector straddling(const uint64_t* west, int pitch, int x) {
    const Vector east = hn::ShiftLeft<1>(hn::LoadU(Words(), west + pitch));
    return hn::ShiftRightSame(hn::LoadU(Words(), west), x & 63) |
           hn::ShiftLeftSame(east, 63 - (x & 63));
  }
};

}  // namespace warplife::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
