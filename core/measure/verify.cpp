#include "core/measure/verify.hpp"

#include <algorithm>
#include <functional>
#include <random>
#include <utility>

#include "core/life/dense/joined.hpp"
#include "core/life/ranged.hpp"
#include "core/measure/board.hpp"
#include "core/measure/reference.hpp"
#include "core/measure/specimen.hpp"

namespace warplife::measure {
namespace {

// All that a check needs of an engine or a universe.
struct Board {
  BoardSpec spec;
  std::function<Bitmap(Rect)> read;
  std::function<void(int64_t generations)> advance;
  bool odd = false;  // At the start.
};

// A window and the cells that can reach it. What the reference takes to lie beyond the patch is
// either true, at the board's own border, or too far away to matter.
struct Patch {
  Rect window;
  Point corner;  // On a torus the patch may overhang the board.
  Bitmap cells;
};

// Across a join, only the next cell is known: enough for one generation.
Patch read_joined_patch(const Board& board, Rect window) {
  const Rect area = window.grown(1);
  const Rect inside = intersection(area, whole(board.spec.size));
  Bitmap cells(area.size(), board.spec.rule.planes());
  cells.paste(inside.corner() - area.corner(), board.read(inside));
  const Rim rim(board.spec, board.read);
  for (int64_t y = area.y; y < area.bottom(); ++y) {
    for (int64_t x = area.x; x < area.right(); ++x) {
      if (inside.contains(Point{x, y})) x = inside.right();
      if (x < area.right()) cells.set_state(Point{x, y} - area.corner(), rim.state_beyond({x, y}));
    }
  }
  return {window, area.corner(), std::move(cells)};
}

Patch read_patch(const Board& board, Rect window, int64_t margin) {
  if (board.spec.edges.joined()) return read_joined_patch(board, window);
  const Size size = board.spec.size;
  Rect area = window.grown(margin);
  if (board.spec.edges != Edges::torus) area = intersection(area, whole(size));
  if (area.width >= size.width) area = {0, area.y, size.width, area.height};
  if (area.height >= size.height) area = {area.x, 0, area.width, size.height};

  Bitmap cells(area.size(), board.spec.rule.planes());
  for (const int64_t y : {-size.height, int64_t{0}, size.height}) {
    for (const int64_t x : {-size.width, int64_t{0}, size.width}) {
      const Rect part = intersection(area, rect_at({x, y}, size));
      if (part.empty()) continue;
      cells.paste(part.corner() - area.corner(), board.read(part.moved({-x, -y})));
    }
  }
  return {window, area.corner(), std::move(cells)};
}

std::optional<Mismatch> check(const Board& board, const Reference& reference, int64_t generations,
                              int64_t generations_before, const std::stop_token& stop) {
  std::vector<Patch> patches;
  for (const Rect window : checked_windows(board.spec.size, board.spec.rule)) {
    patches.push_back(read_patch(board, window, generations * board.spec.rule.range()));
  }
  board.advance(generations);

  std::vector<Mismatch> found;
  for (auto& [window, corner, cells] : patches) {
    bool odd = board.odd != (generations_before % 2 != 0);
    for (int64_t done = 1; done < generations && !stop.stop_requested(); ++done) {
      cells = reference.next(cells, std::exchange(odd, !odd));
    }
    if (stop.stop_requested()) return std::nullopt;
    const Bitmap expected = reference.next(cells, odd, window.moved(-corner));
    const Bitmap actual = board.read(window);
    if (actual == expected) continue;
    const Point cell = first_difference(actual, expected);
    found.push_back({window.corner() + cell, generations_before + generations,
                     reference.neighbourhood(cells, window.corner() + cell - corner),
                     expected.get(cell)});
    if (!board.spec.rule.plain()) found.back().state = expected.state(cell);
  }
  if (found.empty()) return std::nullopt;
  return std::ranges::min(found, {},
                          [](const Mismatch& m) { return std::pair(m.cell.y, m.cell.x); });
}

std::optional<Mismatch> check_twice(const Board& board, int64_t generations,
                                    const std::stop_token& stop) {
  const Reference reference(board.spec.rule, board.spec.edges.x.edges);
  if (board.spec.edges.joined() || board.spec.rule.range() > 1) generations = 1;
  if (std::optional<Mismatch> mismatch = check(board, reference, 1, 0, stop)) return mismatch;
  return check(board, reference, generations, 1, stop);
}

Size verified_size(const BoardSpec& spec) {
  constexpr int64_t side = 512;
  return spec.edges == Edges::open ? Size{side, side} : part_of(spec.size, side * side);
}

}  // namespace

std::vector<Rect> checked_windows(Size size, const Rule& rule) {
  // What a cell costs the reference, against one of a plain rule.
  const int64_t work =
      rule.plain() ? 1 : 16 * (rule.ranged() ? rule.ranged()->neighbourhood.size() : 1);
  if (size.cells() <= int64_t{4096} * 4096 / work) return {whole(size)};

  constexpr int64_t side = 128;
  constexpr int64_t band = 8;
  const int64_t longest_band = int64_t{1} << (rule.plain() ? 19 : 16);
  std::mt19937_64 random(size.cells());
  const auto anywhere = [&](int64_t width, int64_t height) {
    const auto start = [&](int64_t room) -> int64_t { return room > 0 ? random() % room : 0; };
    return Rect{start(size.width - width), start(size.height - height), width, height};
  };

  std::vector<Rect> windows = {anywhere(longest_band, band), anywhere(band, longest_band)};
  for (const int64_t y : {int64_t{0}, size.height - side}) {
    for (const int64_t x : {int64_t{0}, size.width - side}) windows.push_back({x, y, side, side});
  }
  for (int count = 0; count < 8; ++count) windows.push_back(anywhere(side, side));
  for (Rect& window : windows) window = intersection(window, whole(size));
  return windows;
}

std::optional<Mismatch> verify(Engine& engine, const std::stop_token& stop) {
  return check_twice(
      {engine.spec(), [&](Rect area) { return engine.read(area); },
       [&](int64_t generations) { engine.advance(generations, stop); }, engine.odd()},
      engine.generations_per_pass() + 1, stop);
}

std::optional<Mismatch> verify(Universe& universe, const BoardSpec& spec,
                               const std::stop_token& stop) {
  constexpr int64_t leaps = 2 + 16 + 32;
  // Open edges are dead ones that life has no time to reach.
  const Rect area = centred(spec.size).grown(spec.edges == Edges::open ? leaps + 1 : 0);
  const auto read = [&](Rect part) {
    Bitmap cells(part.size(), spec.rule.planes());
    cells.paste({}, universe.read(part.moved(area.corner())).bitmap());
    return cells;
  };
  const auto advance = [&](int64_t generations) {
    for (Progress done; done.generations < generations && !stop.stop_requested();) {
      universe.advance(generations - done.generations, Seconds(1), stop, done);
    }
  };
  return check_twice({{area.size(), spec.edges.closed(), spec.rule}, read, advance, universe.odd()},
                     leaps, stop);
}

Cells cells_to_verify(const World& world) {
  return world.read(middle_of(world.extent().bounds, verified_size(world.spec())));
}

std::optional<Mismatch> verify(const EngineInfo& info, BoardSpec spec, const Cells& cells,
                               const Settings& settings, const std::stop_token& stop) {
  spec.size = verified_size(spec);
  const Cells in_middle = cells.moved(centred(cells.frame()).corner() - cells.frame().corner());
  return verify(*cells_specimen(spec, in_middle, info, settings).fresh(), spec, stop);
}

}  // namespace warplife::measure
