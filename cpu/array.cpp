// Life as an array language spells it: add eight shifted copies of the board, then apply the rule.
//
// A cell is a byte and each loop is simple enough for the compiler to vectorise. But every one
// walks whole arrays, so a generation moves some fifty bytes a cell, on one core.
#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <span>
#include <vector>

#include "core/life/engine_info.hpp"
#include "cpu/coordinates.hpp"
#include "cpu/probe.hpp"
#include "cpu/sources.hpp"

namespace warplife::cpu {
namespace {

using Cells = std::span<uint8_t>;
using ConstCells = std::span<const uint8_t>;

// shifted(x, y) = cells(x + by.x, y + by.y) in some rows, for a step of at most one cell each way.
void shift(ConstCells cells, Size size, Edges edges, Point by, Rect rows, Cells shifted) {
  const auto [width, height] = size;
  const int64_t border = by.x > 0 ? width - 1 : 0;
  const std::optional<int64_t> beyond = source_index(border + by.x, width, edges);
  for (int64_t y = rows.y; y < rows.bottom(); ++y) {
    const Cells to = shifted.subspan(y * width, width);
    const std::optional<int64_t> row = source_index(y + by.y, height, edges);
    if (!row) {
      std::ranges::fill(to, 0);
      continue;
    }
    const ConstCells from = cells.subspan(*row * width, width);
    std::copy_n(from.begin() + (by.x > 0), width - (by.x != 0), to.begin() + (by.x < 0));
    to[border] = beyond ? from[*beyond] : 0;
  }
}

Cells part(Cells array, Rect rows) {
  return array.subspan(rows.y * rows.width, rows.size().cells());
}

void add(ConstCells addend, Cells sums) {
  for (size_t i = 0; i < sums.size(); ++i) sums[i] += addend[i];
}

// next |= (cells == state) & (sums == count)
void add_case(ConstCells cells, uint8_t state, ConstCells sums, uint8_t count, Cells next) {
  for (size_t i = 0; i < next.size(); ++i) next[i] |= (cells[i] == state) & (sums[i] == count);
}

// Up to eight cells, as bits. The product adds each byte's bit into its place in the top byte.
uint64_t packed(ConstCells cells) {
  static_assert(std::endian::native == std::endian::little);
  uint64_t bytes = 0;
  if (cells.size() == sizeof bytes) {
    std::memcpy(&bytes, cells.data(), sizeof bytes);  // One load.
  } else {
    std::memcpy(&bytes, cells.data(), cells.size());
  }
  return bytes * 0x0102040810204080 >> 56;
}

class ArrayEngine final : public Engine {
 public:
  explicit ArrayEngine(const BoardSpec& spec)
      : Engine(spec),
        counts_(spec.rule.life_like().value()),
        cells_(spec.size.cells()),
        spare_(cells_.size()),
        sums_(cells_.size()) {}

  Advanced advance(int64_t generations, const std::stop_token& stop) override {
    const Instant start = clock_now();
    int64_t done = 0;
    while (done < generations && step(stop)) ++done;
    return {done, clock_now() - start};
  }

  Bitmap read(Rect area) const override {
    Bitmap result(area.size());
    for (int64_t y = 0; y < area.height; ++y) {
      const ConstCells from = row(area.y + y).subspan(area.x, area.width);
      const std::span<uint64_t> to = result.row(y);
      for (size_t x = 0; x < from.size(); x += 8) {
        to[x / 64] |= packed(from.subspan(x, std::min<size_t>(8, from.size() - x))) << (x % 64);
      }
    }
    return result;
  }

  void write(Point corner, const Bitmap& cells) override {
    set_cells(rect_at(corner, cells.size()),
              [&](int64_t x, int64_t y) { return cells.cells(x, y); });
  }

  void fill(Rect area, Soup soup) override {
    const SoupGenerator generator(soup);
    set_cells(area, [&](int64_t x, int64_t y) { return generator.cells(x, y); });
  }

  LiveCells live_cells() const override {
    LiveCells total;
    for (int64_t y = 0; y < spec().size.height; ++y) {
      const ConstCells cells = row(y);
      const uint32_t population = std::accumulate(cells.begin(), cells.end(), 0U);
      if (population == 0) continue;
      const int64_t left = std::ranges::find(cells, 1) - cells.begin();
      const int64_t right = cells.rend() - std::find(cells.rbegin(), cells.rend(), 1);
      total.population += population;
      total.bounds = enclosing(total.bounds, {left, y, right - left, 1});
    }
    return total;
  }

  std::shared_ptr<const ViewImage> reduce(ViewRegion region) const override {
    const auto [texels, level] = region;
    const Rect area = cells_of(region, spec().size);
    const int64_t side = int64_t{1} << level;
    std::vector<Shade> shades;
    shades.reserve(texels.size().cells());
    std::vector<uint32_t> columns(area.width);
    for (int64_t top = area.y; top < area.bottom(); top += side) {
      std::ranges::fill(columns, 0);
      for (int64_t y = top; y < std::min(top + side, area.bottom()); ++y) {
        const ConstCells cells = row(y).subspan(area.x, area.width);
        for (size_t x = 0; x < cells.size(); ++x) columns[x] += cells[x];
      }
      for (int64_t x = 0; x < area.width; x += side) {
        const auto last = columns.begin() + std::min(x + side, area.width);
        shades.push_back(shade(std::accumulate(columns.begin() + x, last, uint64_t{0}), level));
      }
    }
    return std::make_shared<HostViewImage>(texels.size(), std::move(shades));
  }

  Workload workload() const override {
    // A cell costs 2 bytes in each shift, 3 in each sum, 4 in each case of the rule, and 2 to
    // clear.
    const double cases = std::popcount(counts_.birth) + std::popcount(counts_.survival);
    const auto cells = static_cast<double>(cells_.size());
    return {.bytes = cells * (8 * 5 + 4 * cases + 2), .operations = cells * (8 + 4 * cases) / 4};
  }

  // Its own two loops: a copy of this board, and a sum that stays in the first-level cache.
  std::optional<HardwareLimits> measure_own_limits() override {
    std::vector<uint8_t> small(8192, cells_[0]);
    const size_t half = small.size() / 2;
    const auto copy = [&](int64_t repeats) {
      while (repeats-- > 0) shift(cells_, spec().size, edges(), {1, 0}, whole(spec().size), spare_);
    };
    const auto sum = [&](int64_t repeats) {
      while (repeats-- > 0) add(Cells(small).first(half), Cells(small).last(half));
      spare_[0] = small.back();  // Or the compiler would drop it all.
    };
    return HardwareLimits{
        .bytes_per_second = best_rate(2.0 * static_cast<double>(cells_.size()), copy),
        .operations_per_second = best_rate(static_cast<double>(half) / 4, sum)};
  }

 private:
  // False if stopped, and the board is then as it was.
  bool step(const std::stop_token& stop) {
    // A walk over a large array is long, so it listens for a stop on the way.
    const auto walk = [&](auto visit) {
      for_each_band(whole(spec().size), [&](Rect rows) {
        if (!stop.stop_requested()) visit(rows);
      });
    };
    walk([&](Rect rows) { std::ranges::fill(part(sums_, rows), 0); });
    for (const Point by :
         {Point{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}) {
      walk([&](Rect rows) { shift(cells_, spec().size, edges(), by, rows, spare_); });
      walk([&](Rect rows) { add(part(spare_, rows), part(sums_, rows)); });
    }
    walk([&](Rect rows) { std::ranges::fill(part(spare_, rows), 0); });
    for (uint8_t count = 0; count <= 8; ++count) {
      for (const uint8_t state : {0, 1}) {
        if (((state == 0 ? counts_.birth : counts_.survival) >> count & 1) == 0) continue;
        walk([&](Rect rows) {
          add_case(part(cells_, rows), state, part(sums_, rows), count, part(spare_, rows));
        });
      }
    }
    if (stop.stop_requested()) return false;
    cells_.swap(spare_);
    return true;
  }

  ConstCells row(int64_t y) const {
    return ConstCells(cells_).subspan(y * spec().size.width, spec().size.width);
  }

  // word_at(x, y) gives the 64 cells from that place in `area`.
  template <typename WordAt>
  void set_cells(Rect area, WordAt word_at) {
    for (int64_t y = 0; y < area.height; ++y) {
      const Cells to = Cells(cells_).subspan((area.y + y) * spec().size.width + area.x);
      for (int64_t left = 0; left < area.width; left += 64) {
        uint64_t word = word_at(left, y);
        for (int64_t x = left; x < std::min(left + 64, area.width); ++x, word >>= 1) {
          to[x] = word & 1;
        }
      }
    }
  }

  LifeLike counts_;
  std::vector<uint8_t> cells_;
  std::vector<uint8_t> spare_;  // A shifted copy, then the next generation.
  std::vector<uint8_t> sums_;
};

}  // namespace

EngineInfo array_engine() {
  return {
      .name = "cpu-array",
      .idea =
          "One thread adds eight shifted copies of a byte-per-cell array, then applies the rule. "
          "Each of those steps walks whole arrays, so it is limited by one core's memory traffic.",
      .processor = host_processor(),
      .preference = Preference::everywhere(10),
      .bytes_needed = [](Size size, const Rule&) -> uint64_t { return 3 * size.cells(); },
      .sources = sources({"array.cpp"}),
      .factory = [](const BoardSpec& spec,
                    const EngineOptions&) { return std::make_unique<ArrayEngine>(spec); },
  };
}

}  // namespace warplife::cpu
