#include "cpu/bytes/engine.hpp"

#include <algorithm>
#include <bit>

#include "core/life/partial_advance.hpp"
#include "core/life/state_looks.hpp"
#include "cpu/coordinates.hpp"

namespace warplife::cpu {
namespace {

// Waking a thread takes about as long as a step of this many cells.
constexpr int64_t cells_worth_a_thread = int64_t{1} << 15;

// Each also reads the rows within range of its own.
int threads_for(Size size, const Rule& rule, int most) {
  return std::clamp<int64_t>(
      std::min(size.cells() / cells_worth_a_thread, size.height / rule.range()), 1, most);
}

bool not_dead(uint8_t state) { return state != 0; }

// With no early exit, it is vectorised.
bool all_dead(std::span<const uint8_t> cells) {
  uint8_t any = 0;
  for (const uint8_t state : cells) any |= state;
  return any == 0;
}

}  // namespace

ByteEngine::ByteEngine(const BoardSpec& spec, const EngineOptions& options)
    : Engine(spec),
      threads_(threads_for(spec.size, spec.rule, options.thread_count())),
      cells_(spec.size.cells()),
      next_(cells_.size()),
      workers_(threads_) {}

Advanced ByteEngine::advance(int64_t generations, const std::stop_token& stop) {
  const Instant start = clock_now();
  int64_t done = 0;
  for (; done < generations; ++done) {
    try {
      step_in_bands(stop);
    } catch (const std::bad_alloc&) {
      throw PartialAdvance(done);
    }
    if (stop.stop_requested()) break;
    cells_.swap(next_);
    passed(1);
  }
  return {done, clock_now() - start};
}

void ByteEngine::step_in_bands(const std::stop_token& stop) {
  const Size size = spec().size;
  if (threads_ == 1) return step(whole(size), stop);
  workers_.run(threads_, [&](int64_t band) {
    const int64_t top = size.height * band / threads_;
    step({0, top, size.width, size.height * (band + 1) / threads_ - top}, stop);
  });
}

// From the outside in, so a full board takes no time.
Rect ByteEngine::live_bounds() const {
  const auto [width, height] = spec().size;
  int64_t top = 0;
  int64_t bottom = height;
  while (top < bottom && all_dead(row(top))) ++top;
  if (top == bottom) return {};
  while (all_dead(row(bottom - 1))) --bottom;
  int64_t left = width;  // Dead columns on each side.
  int64_t right = width;
  for (int64_t y = top; y < bottom && left + right > 0; ++y) {
    const std::span<const uint8_t> cells = row(y);
    if (!all_dead(cells.first(left))) left = std::ranges::find_if(cells, not_dead) - cells.begin();
    if (!all_dead(cells.last(right))) {
      right = std::find_if(cells.rbegin(), cells.rend(), not_dead) - cells.rbegin();
    }
  }
  return {left, top, width - left - right, bottom - top};
}

void ByteEngine::read_row(Point start, std::span<uint8_t> cells) const {
  const auto [width, height] = spec().size;
  const std::optional<int64_t> y = source_index(start.y, height, edges());
  if (!y) return std::fill(cells.begin(), cells.end(), 0);
  for (int64_t x = start.x; !cells.empty();) {
    const std::optional<int64_t> source = source_index(x, width, edges());
    int64_t count = std::ssize(cells);
    if (source == x || edges() == Edges::torus) {
      count = std::min(count, width - *source);
      std::copy_n(row(*y).begin() + *source, count, cells.begin());
    } else {
      if (x < 0) count = std::min(count, -x);
      std::fill_n(cells.begin(), count, source ? row(*y)[*source] : uint8_t{0});
    }
    cells = cells.subspan(count);
    x += count;
  }
}

std::span<uint8_t> ByteEngine::part_of_row(Rect area, int64_t y) {
  return std::span(cells_).subspan((area.y + y) * spec().size.width + area.x, area.width);
}

Bitmap ByteEngine::read(Rect area) const {
  Bitmap result(area.size(), spec().rule.planes());
  for (int64_t y = 0; y < area.height; ++y) {
    result.write_states(y, row(area.y + y).subspan(area.x, area.width));
  }
  return result;
}

void ByteEngine::write(Point corner, const Bitmap& cells) {
  const Rect area = rect_at(corner, cells.size());
  for (int64_t y = 0; y < area.height; ++y) cells.read_states(y, part_of_row(area, y));
}

void ByteEngine::fill(Rect area, Soup soup) {
  const SoupGenerator generator(soup);
  const int states = spec().rule.soup_states();
  for (int64_t y = 0; y < area.height; ++y) {
    const std::span<uint8_t> cells = part_of_row(area, y);
    std::ranges::fill(cells, 0);
    for (int64_t left = 0; left < area.width; left += 64) {
      uint64_t live = generator.cells(left, y) & low_bits<uint64_t>(area.width - left);
      for (; live != 0; live &= live - 1) {
        const int64_t x = left + std::countr_zero(live);
        cells[x] = generator.state(x, y, states);
      }
    }
  }
}

LiveCells ByteEngine::live_cells() const {
  LiveCells total{.bounds = live_bounds()};
  for (int64_t y = total.bounds.y; y < total.bounds.bottom(); ++y) {
    uint32_t population = 0;
    for (const uint8_t state : row(y).subspan(total.bounds.x, total.bounds.width)) {
      population += not_dead(state) ? 1 : 0;
    }
    total.population += population;
  }
  return total;
}

std::shared_ptr<const ViewImage> ByteEngine::reduce(ViewRegion region) const {
  const Size size = region.texels.size();
  const int level = region.level;
  const Rect area = cells_of(region, spec().size);
  const std::vector<uint32_t> palette = state_colours(spec().rule);
  std::vector<Shade> shades(size.cells());
  std::vector<uint32_t> colours(size.cells());
  workers_.run(size.height, [&](int64_t line) {
    std::vector<ColourMix> mixes(size.width);
    const int64_t bottom = std::min(area.y + ((line + 1) << level), area.bottom());
    for (int64_t y = area.y + (line << level); y < bottom; ++y) {
      const std::span<const uint8_t> cells = row(y).subspan(area.x, area.width);
      for (size_t x = 0; x < cells.size(); ++x) {
        if (not_dead(cells[x])) mixes[x >> level].add(palette[cells[x]], 1);
      }
    }
    for (int64_t x = 0; x < size.width; ++x) {
      shades[line * size.width + x] = shade(mixes[x].weight(), level);
      colours[line * size.width + x] = mixes[x].mean();
    }
  });
  if (spec().rule.states() == 2) colours.clear();
  return std::make_shared<HostViewImage>(size, std::move(shades), std::move(colours));
}

}  // namespace warplife::cpu
