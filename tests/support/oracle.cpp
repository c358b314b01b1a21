#include "tests/support/oracle.hpp"

#include <algorithm>
#include <vector>

namespace warplife {
namespace {

bool alive(const Bitmap& board, Edges edges, Point cell) {
  const auto [width, height] = board.size();
  if (whole(board.size()).contains(cell)) return board.get(cell);
  if (edges == Edges::torus) {
    return board.get({(cell.x + width) % width, (cell.y + height) % height});
  }
  return edges == Edges::clamp && board.get({std::clamp<int64_t>(cell.x, 0, width - 1),
                                             std::clamp<int64_t>(cell.y, 0, height - 1)});
}

}  // namespace

Bitmap oracle(const Bitmap& start, Edges edges, const Rule& rule, int64_t generations) {
  Bitmap board = start;
  for (int64_t generation = 0; generation < generations; ++generation) {
    Bitmap next(board.size());
    for (int64_t y = 0; y < board.size().height; ++y) {
      for (int64_t x = 0; x < board.size().width; ++x) {
        unsigned cells = 0;
        for (const int dy : {-1, 0, 1}) {
          for (const int dx : {-1, 0, 1}) {
            cells = 2 * cells + (alive(board, edges, {x + dx, y + dy}) ? 1 : 0);
          }
        }
        if (rule.next(cells)) next.set({x, y});
      }
    }
    board = std::move(next);
  }
  return board;
}

Cells oracle_on_plane(const Cells& start, const Rule& rule, int64_t generations) {
  Cells cells = start.trimmed();
  for (int64_t generation = 0; generation < generations; ++generation) {
    const Box reach = cells.frame().grown(1);
    cells = Cells(oracle(cells.bitmap(reach), Edges::dead, rule, 1), reach.corner()).trimmed();
  }
  return cells;
}

bool view_shows(const View& view, const Box& wanted, const Cells& cells) {
  const Box live = cells.crop(wanted).bounds();
  if (!view.image) return live.empty();
  const auto [width, height] = view.image->size();
  const int64_t side = int64_t{1} << view.level;
  const Box shown = box_at(view.origin, {width * side, height * side});
  const Bitmap under = cells.bitmap(shown);
  std::vector<uint8_t> expected;
  for (int64_t y = 0; y < height; ++y) {
    for (int64_t x = 0; x < width; ++x) {
      const LiveCells census = under.crop({x * side, y * side, side, side}).live_cells();
      expected.push_back(shade(census.population, view.level));
    }
  }
  return shown.contains(live) && view.image->shades() == expected;
}

Bitmap soup_bitmap(Size size, Soup soup) {
  Bitmap cells(size);
  cells.fill(whole(size), soup);
  return cells;
}

Bitmap picture(std::string_view rows) {
  std::vector<Point> live;
  Size size{0, 1};
  int64_t x = 0;
  for (const char symbol : rows) {
    if (symbol == '/') {
      x = 0;
      ++size.height;
      continue;
    }
    if (symbol == 'o') live.push_back({x, size.height - 1});
    size.width = std::max(size.width, ++x);
  }
  Bitmap cells(size);
  for (const Point cell : live) cells.set(cell);
  return cells;
}

std::ostream& operator<<(std::ostream& out, const Bitmap& bitmap) {
  const auto [width, height] = bitmap.size();
  out << width << 'x' << height << ", " << bitmap.live_cells();
  if (width > 80 || height > 24) return out;
  for (int64_t y = 0; y < height; ++y) {
    out << '\n';
    for (int64_t x = 0; x < width; ++x) out << (bitmap.get({x, y}) ? 'o' : '.');
  }
  return out;
}

std::ostream& operator<<(std::ostream& out, Rect rect) {
  return out << rect.width << 'x' << rect.height << " at " << rect.x << ',' << rect.y;
}

std::ostream& operator<<(std::ostream& out, const LiveCells& census) {
  return out << census.population << " cells in " << census.bounds;
}

std::ostream& operator<<(std::ostream& out, const Place& place) {
  return out << place.x << ',' << place.y;
}

std::ostream& operator<<(std::ostream& out, const Box& box) {
  return out << format_size(box) << " at " << box.corner();
}

std::ostream& operator<<(std::ostream& out, const Extent& extent) {
  return out << extent.population << " cells in " << extent.bounds;
}

std::ostream& operator<<(std::ostream& out, const Cells& cells) {
  out << cells.frame() << ", " << Extent{cells.population(), cells.bounds()};
  return cells.frame().cells() <= 80 * 24 ? out << ": " << cells.bitmap() : out;
}

}  // namespace warplife
