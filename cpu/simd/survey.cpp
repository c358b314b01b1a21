#include "cpu/simd/survey.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <mutex>
#include <numeric>
#include <utility>

#include "core/base/bits.hpp"
#include "core/life/state_looks.hpp"
#include "cpu/coordinates.hpp"

namespace warplife::cpu::simd {
namespace {

constexpr uint64_t each_byte = 0x0101010101010101;
constexpr int64_t rows_a_byte_can_count = 255 / 8;

// Shares out visit(first row, last row + 1), in bands large enough to be worth a thread's while.
template <typename Visit>
void in_bands(int64_t rows, int64_t work_per_row, Workers& workers, Visit visit) {
  const int64_t band = divide_up(int64_t{1} << 16, std::max<int64_t>(work_per_row, 1));
  workers.run(divide_up(rows, band),
              [&](int64_t index) { visit(index * band, std::min((index + 1) * band, rows)); });
}

// The population of each byte, in that byte. Unlike std::popcount, it vectorises on any CPU.
constexpr uint64_t byte_populations(uint64_t word) {
  word -= word >> 1 & 0x55 * each_byte;
  word = (word & 0x33 * each_byte) + (word >> 2 & 0x33 * each_byte);
  return (word + (word >> 4)) & 0x0F * each_byte;
}

// Counts down each byte-wide column of `area`, which starts on a word: the cells that `bits` picks.
void count_columns(const Bitmap& board, Rect area, uint8_t bits, std::vector<uint64_t>& counts) {
  counts.assign(divide_up(area.width, 64), 0);
  const uint64_t mask = bits * each_byte;
  for (int64_t y = area.y; y < area.bottom(); ++y) {
    const std::span<const uint64_t> row = board.row(y).subspan(area.x / 64, counts.size());
    for (size_t word = 0; word < row.size(); ++word) {
      counts[word] += byte_populations(row[word] & mask);
    }
  }
}

std::span<const uint8_t> as_counts(const std::vector<uint64_t>& words) {
  return {reinterpret_cast<const uint8_t*>(words.data()), 8 * words.size()};
}

// Texels of one, two or four cells a side, from the word that `strip` starts on.
void shade_fine(const Bitmap& board, Rect strip, int level, std::vector<Shade>& shades) {
  const int side = 1 << level;
  const int per_byte = 8 / side;
  std::array<Shade, 17> shade_of{};
  for (int count = 0; count <= side * side; ++count) shade_of[count] = shade(count, level);
  std::vector<uint64_t> words;
  shades.resize(round_up(strip.width, 64) / side);
  for (int part = 0; part < per_byte; ++part) {
    count_columns(board, strip, low_bits<uint32_t>(side) << (part * side), words);
    Shade* to = shades.data();
    for (const uint8_t count : as_counts(words)) {
      to[part] = shade_of[count];
      to += per_byte;
    }
  }
}

// Texels of whole bytes, likewise.
void shade_coarse(const Bitmap& board, Rect strip, int level, std::vector<Shade>& shades) {
  std::vector<uint64_t> words;
  std::vector<uint64_t> columns(round_up(strip.width, 64) / 8);
  for (int64_t y = strip.y; y < strip.bottom(); y += rows_a_byte_can_count) {
    const int64_t rows = std::min(rows_a_byte_can_count, strip.bottom() - y);
    count_columns(board, {strip.x, y, strip.width, rows}, 0xFF, words);
    std::ranges::transform(columns, as_counts(words), columns.begin(), std::plus());
  }
  const int64_t per_texel = int64_t{1} << (level - 3);
  shades.clear();
  for (auto first = columns.begin(); first != columns.end();) {
    const auto last = first + std::min(per_texel, columns.end() - first);
    shades.push_back(shade(std::accumulate(first, last, uint64_t{0}), level));
    first = last;
  }
}

LiveCells live_cells_of_rows(const Bitmap& board, int64_t top, int64_t bottom) {
  const auto empty = [&](int64_t y) {
    return std::ranges::all_of(board.row(y), [](uint64_t word) { return word == 0; });
  };
  while (top < bottom && empty(top)) ++top;
  while (top < bottom && empty(bottom - 1)) --bottom;
  if (top == bottom) return {};

  const int64_t width = board.size().width;
  int64_t population = 0;
  std::vector<uint64_t> words;
  for (int64_t y = top; y < bottom; y += rows_a_byte_can_count) {
    count_columns(board, {0, y, width, std::min(rows_a_byte_can_count, bottom - y)}, 0xFF, words);
    const std::span<const uint8_t> counts = as_counts(words);
    population = std::accumulate(counts.begin(), counts.end(), population);
  }
  Bitmap shadow({width, 1});  // Of all the rows at once.
  const std::span<uint64_t> any = shadow.row(0);
  for (int64_t y = top; y < bottom; ++y) {
    std::ranges::transform(any, board.row(y), any.begin(), std::bit_or());
  }
  const Rect across = shadow.live_cells().bounds;
  return {population, {across.x, top, across.width, bottom - top}};
}

// One plane of those rows, set wherever a cell is not dead.
Bitmap occupied_rows(const Bitmap& board, int64_t top, int64_t bottom) {
  Bitmap any({board.size().width, bottom - top});
  for (int plane = 0; plane < board.planes(); ++plane) {
    const std::span<const uint64_t> words(board.row(top, plane).data(), any.words().size());
    std::ranges::transform(any.words(), words, any.words().begin(), std::bit_or());
  }
  return any;
}

LiveCells live_cells_of_band(const Bitmap& board, int64_t top, int64_t bottom) {
  if (board.planes() == 1) return live_cells_of_rows(board, top, bottom);
  LiveCells live = live_cells_of_rows(occupied_rows(board, top, bottom), 0, bottom - top);
  if (live.population > 0) live.bounds.y += top;
  return live;
}

// Calls visit(state, its cells) for each state but 0 among some cells of a word.
template <typename Visit>
void for_each_state(const Bitmap& board, Point first, uint64_t among, Visit visit) {
  std::array<uint64_t, 8> digits;
  uint64_t any = 0;
  for (int plane = 0; plane < board.planes(); ++plane) {
    any |= digits[plane] = board.row(first.y, plane)[first.x / 64];
  }
  for (among &= any; among != 0;) {
    const int leader = std::countr_zero(among);
    int state = 0;
    uint64_t alike = among;
    for (int plane = 0; plane < board.planes(); ++plane) {
      const uint64_t bit = digits[plane] >> leader & 1;
      state |= static_cast<int>(bit) << plane;
      alike &= digits[plane] ^ (bit - 1);
    }
    visit(state, alike);
    among &= ~alike;
  }
}

// Adds a row of `area` to the texels over it.
void mix_row(const Bitmap& board, Rect area, int64_t y, int level,
             std::span<const uint32_t> palette, std::span<ColourMix> mixes) {
  const int side = 1 << std::min(level, 6);  // Of a texel's share of a word.
  const auto share = low_bits<uint64_t>(side);
  for (int64_t x = area.x / 64 * 64; x < area.right(); x += 64) {
    const auto inside = bit_range<uint64_t>(area.x - x, area.right() - x);
    for_each_state(board, {x, y}, inside, [&](int state, uint64_t cells) {
      while (cells != 0) {
        const int left = std::countr_zero(cells) & -side;
        const uint64_t count = byte_populations(cells >> left & share) * each_byte >> 56;
        mixes[(x + left - area.x) >> level].add(palette[state], count);
        cells &= ~(share << left);
      }
    });
  }
}

}  // namespace

void fill(Bitmap& board, Rect area, Soup soup, Workers& workers) {
  const SoupGenerator generator(soup);
  in_bands(area.height, area.width / 16, workers, [&](int64_t top, int64_t bottom) {
    for (int64_t y = top; y < bottom; ++y) {
      const std::span<uint64_t> row = board.row(area.y + y);
      for (int64_t x = area.x / 64 * 64; x < area.right(); x += 64) {
        const auto inside = bit_range<uint64_t>(area.x - x, area.right() - x);
        row[x / 64] = (row[x / 64] & ~inside) | (generator.cells(x - area.x, y) & inside);
        for (int plane = 1; plane < board.planes(); ++plane) {
          board.row(area.y + y, plane)[x / 64] &= ~inside;
        }
      }
    }
  });
}

LiveCells live_cells(const Bitmap& board, Workers& workers) {
  LiveCells total;
  std::mutex mutex;
  in_bands(board.size().height, board.words_per_row(), workers, [&](int64_t top, int64_t bottom) {
    const LiveCells part = live_cells_of_band(board, top, bottom);
    const std::scoped_lock lock(mutex);
    total = {total.population + part.population, enclosing(total.bounds, part.bounds)};
  });
  return total;
}

std::vector<Shade> reduce(const Bitmap& board, ViewRegion region, Workers& workers) {
  const Rect texels = region.texels;
  const int level = region.level;
  const Rect area = cells_of(region, board.size());
  const int64_t left = area.x / 64 * 64;
  const int64_t side = int64_t{1} << level;
  std::vector<Shade> image(texels.size().cells());
  const int64_t work = texels.width + area.width / 64 * side;
  in_bands(texels.height, work, workers, [&](int64_t top, int64_t bottom) {
    std::vector<Shade> shades;
    for (int64_t row = top; row < bottom; ++row) {
      const int64_t y = area.y + row * side;
      const Rect strip{left, y, area.right() - left, std::min(side, area.bottom() - y)};
      (level < 3 ? shade_fine : shade_coarse)(board, strip, level, shades);
      std::copy_n(shades.begin() + (area.x - left) / side, texels.width,
                  &image[row * texels.width]);
    }
  });
  return image;
}

std::shared_ptr<const ViewImage> reduce_in_colour(const Bitmap& board, ViewRegion region,
                                                  std::span<const uint32_t> palette,
                                                  Workers& workers) {
  const Size size = region.texels.size();
  const int level = region.level;
  const Rect area = cells_of(region, board.size());
  std::vector<Shade> shades(size.cells());
  std::vector<uint32_t> colours(size.cells());
  const int64_t work = size.width + (area.width / 8 << level);
  in_bands(size.height, work, workers, [&](int64_t top, int64_t bottom) {
    std::vector<ColourMix> mixes(size.width);
    for (int64_t line = top; line < bottom; ++line) {
      const int64_t end = std::min(area.y + ((line + 1) << level), area.bottom());
      for (int64_t y = area.y + (line << level); y < end; ++y) {
        mix_row(board, area, y, level, palette, mixes);
      }
      for (int64_t x = 0; x < size.width; ++x) {
        if (mixes[x].weight() == 0) continue;
        shades[line * size.width + x] = shade(mixes[x].weight(), level);
        colours[line * size.width + x] = std::exchange(mixes[x], {}).mean();
      }
    }
  });
  return std::make_shared<HostViewImage>(size, std::move(shades), std::move(colours));
}

}  // namespace warplife::cpu::simd
