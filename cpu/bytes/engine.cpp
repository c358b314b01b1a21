#include "cpu/bytes/engine.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/life/partial_advance.hpp"
#include "core/life/state_looks.hpp"
#include "cpu/coordinates.hpp"

namespace warplife::cpu {
namespace {

// Waking a thread takes about as long as a step of this many cells.
constexpr int64_t cells_worth_a_thread = int64_t{1} << 15;

bool not_dead(uint8_t state) { return state != 0; }

}  // namespace

ByteEngine::ByteEngine(const BoardSpec& spec, const EngineOptions& options)
    : Engine(spec),
      threads_(
          std::clamp<int64_t>(std::min(spec.size.cells() / cells_worth_a_thread, spec.size.height),
                              1, options.thread_count())),
      cells_(spec.size.cells()),
      next_(cells_.size()),
      workers_(threads_) {}

Advanced ByteEngine::advance(int64_t generations, const std::stop_token& stop) {
  const Instant start = clock_now();
  const int64_t height = spec().size.height;
  int64_t done = 0;
  for (; done < generations; ++done) {
    try {
      workers_.run(threads_, [&](int64_t band) {
        step_rows(height * band / threads_, height * (band + 1) / threads_, stop);
      });
    } catch (const std::bad_alloc&) {
      throw PartialAdvance(done);
    }
    if (stop.stop_requested()) break;
    cells_.swap(next_);
    passed(1);
  }
  return {done, clock_now() - start};
}

void ByteEngine::read_padded(int64_t y, std::span<uint8_t> padded) const {
  const auto [width, height] = spec().size;
  const std::optional<int64_t> source = source_index(y, height, edges());
  if (!source) return std::fill(padded.begin(), padded.end(), 0);
  const std::span<const uint8_t> cells = row(*source);
  const int64_t margin = (std::ssize(padded) - width) / 2;
  std::ranges::copy(cells, padded.begin() + margin);
  for (int64_t beyond = 0; beyond < margin; ++beyond) {
    for (const int64_t x : {-1 - beyond, width + beyond}) {
      const std::optional<int64_t> column = source_index(x, width, edges());
      padded[margin + x] = column ? cells[*column] : 0;
    }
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
  LiveCells total;
  for (int64_t y = 0; y < spec().size.height; ++y) {
    const std::span<const uint8_t> cells = row(y);
    uint32_t population = 0;
    for (const uint8_t state : cells) population += not_dead(state) ? 1 : 0;
    if (population == 0) continue;
    const int64_t left = std::ranges::find_if(cells, not_dead) - cells.begin();
    const int64_t right = cells.rend() - std::find_if(cells.rbegin(), cells.rend(), not_dead);
    total.population += population;
    total.bounds = enclosing(total.bounds, {left, y, right - left, 1});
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
