#include "core/measure/test_boards.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/units.hpp"
#include "core/measure/reference.hpp"

namespace warplife::measure {
namespace {

constexpr Size largest_picture{150, 45};

// The reference does this many in about 10 ms.
constexpr int64_t most_updates = int64_t{1} << 24;

std::vector<Size> test_sizes(const LaunchShape& shape) {
  const int64_t across = shape.tile_width();
  const int64_t down = shape.tile_height();
  // A halo that is only just too thin spoils few cells, so the seams must be long.
  const int64_t width = std::max<int64_t>(across, 256) + 45;
  const int64_t height = std::min(std::max<int64_t>(down, 256) + 11,
                                  divide_up(most_updates / (shape.generations + 1), width));
  return {largest_picture,        // It ends inside a word.
          {128, 32},              // Rows with no padding.
          {2 * across + 33, 19},  // A tile with others on both sides,
          {161, 2 * down + 3},    // and above and below it.
          {width, height},        // Four tiles meet.
          {across, 5},
          {37, down},  // The board ends where a tile does.
          {5, 3},
          {1, 1}};  // Smaller than a halo.
}

Rect picture_around(Point cell, Size board) {
  const Size size{std::min(board.width, largest_picture.width),
                  std::min(board.height, largest_picture.height)};
  return rect_at({std::clamp<int64_t>(cell.x - size.width / 2, 0, board.width - size.width),
                  std::clamp<int64_t>(cell.y - size.height / 2, 0, board.height - size.height)},
                 size);
}

Flaw flaw_of(const BoardSpec& board, int generations, const Bitmap& expected,
             const Bitmap& actual) {
  Bitmap wrong = expected;
  wrong.paste({}, actual, Blend::toggle);
  const int64_t count = wrong.live_cells().population;
  const Point first = first_difference(expected, actual);
  const Rect shown = picture_around(first, board.size);
  return {board, generations, count, first, shown, expected.crop(shown), actual.crop(shown)};
}

}  // namespace

std::vector<BoardSpec> test_boards(const LaunchShape& shape, const BoardSpec& board) {
  std::vector all_edges{Edges::dead, Edges::torus, Edges::clamp};
  std::ranges::stable_partition(all_edges, [&](Edges edges) { return board.edges == edges; });
  std::vector<BoardSpec> boards;
  for (const Edges edges : all_edges) {
    for (const Size size : test_sizes(shape)) boards.push_back({size, edges, board.rule});
  }
  return boards;
}

std::optional<Flaw> find_flaw(const EngineInfo& info, const BoardSpec& board) {
  const std::unique_ptr<Engine> engine = make_engine(info, board);
  const int launch = engine->generations_per_pass();
  const Reference reference(board.rule, board.edges.x.edges);
  Bitmap soup(board.size);
  soup.fill(whole(board.size), {0.4, 1});
  Bitmap expected = soup;
  for (int generations = 1; generations <= launch + 1; ++generations) {
    expected = reference.next(expected);
    if (generations > 2 && generations < launch) continue;
    engine->write({}, soup);
    engine->advance(generations, {});
    const Bitmap actual = engine->read(whole(board.size));
    if (actual != expected) return flaw_of(board, generations, expected, actual);
  }
  return std::nullopt;
}

std::string describe(const Flaw& flaw) {
  return fmt::format(
      "on a {} test board with {} edges, {} {} wrong after {} generation{}, from column {}, row {}",
      format_size(flaw.board.size), to_string(flaw.board.edges), flaw.wrong_cells,
      flaw.wrong_cells == 1 ? "cell is" : "cells are", flaw.generations,
      flaw.generations == 1 ? "" : "s", flaw.first.x, flaw.first.y);
}

}  // namespace warplife::measure
