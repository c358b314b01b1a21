#include "tests/support/oracle.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <vector>

#include "core/life/ranged.hpp"
#include "core/life/rule_tree.hpp"

namespace warplife {
namespace {

// The state of a cell that may be beyond the board, as Golly's manual has it.
int state_at(const Bitmap& board, const Topology& edges, Point cell) {
  const auto [width, height] = board.size();
  if (whole(board.size()).contains(cell)) return board.state(cell);
  if (edges == Edges::dead) return 0;
  auto [x, y] = cell;
  const bool beside = x < 0 || x >= width;
  const bool over = y < 0 || y >= height;
  if (edges == Edges::clamp || (beside && over && (edges.sphere || edges == cross_surface))) {
    return board.state(
        {std::clamp<int64_t>(x, 0, width - 1), std::clamp<int64_t>(y, 0, height - 1)});
  }
  if (edges.sphere) {
    return board.state(over ? Point{y < 0 ? 0 : width - 1, x} : Point{y, x < 0 ? 0 : height - 1});
  }
  if (over)
    x = edges.y.flip ? width - 1 - x - edges.y.shift : x + (cell.y < 0 ? -1 : 1) * edges.y.shift;
  if (beside)
    y = edges.x.flip ? height - 1 - y - edges.x.shift : y + (cell.x < 0 ? -1 : 1) * edges.x.shift;
  return board.state({modulo(x, width), modulo(y, height)});
}

int aged(int state, bool lives, int states) {
  if (state == 0) return lives ? 1 : 0;
  return state == 1 && lives ? 1 : (state + 1) % states;
}

int next_by_counting(const Bitmap& board, const Topology& edges, const Ranged& rule, Point cell) {
  int live = 0;
  for (const Rect part : rule.neighbourhood) {
    for (int64_t y = part.y; y < part.bottom(); ++y) {
      for (int64_t x = part.x; x < part.right(); ++x) {
        if ((x != 0 || y != 0) && state_at(board, edges, cell + Point{x, y}) == 1) ++live;
      }
    }
  }
  const int state = board.state(cell);
  return aged(state, (state == 0 ? rule.birth : rule.survival)[live], rule.states);
}

// The states of the neighbours. A rule that is not Life-like may have only four or six.
std::set<int> states_beside(const Neighbourhood& around, const Rule& rule) {
  const auto heeds = [&rule](int place) {
    for (unsigned cells = 0; cells < Rule::neighbourhoods; ++cells) {
      if (rule.next(cells) != rule.next(cells ^ 256U >> place)) return true;
    }
    return false;
  };
  const bool eight = heeds(2) || heeds(6) || rule.written_counts();
  std::set<int> states = {around[1], around[3], around[5], around[7]};
  if (eight || heeds(0) || heeds(8)) states.insert({around[0], around[8]});
  if (eight) states.insert({around[2], around[6]});
  return states;
}

int next_in_history(int state, const std::set<int>& beside, bool lives) {
  constexpr std::array if_alive = {1, 1, 1, 3, 3, 5, 6};
  constexpr std::array if_dead = {0, 2, 2, 4, 4, 4, 6};
  const bool killed = beside.contains(6) && state % 2 == 1;
  return (lives && !killed ? if_alive : if_dead)[state];
}

int born_in_super(const std::vector<int>& parents) {
  using List = std::vector<int>;
  if (parents.empty()) return 1;
  if (parents.size() == 1 && parents[0] >= 9) return parents[0];
  if (parents.size() == 2 && parents[0] == 3 && parents[1] >= 13) return parents[1];
  if (parents == List{7, 9} || parents == List{7, 11}) return parents[1];
  return std::ranges::all_of(parents, [](int state) { return state == 7 || state >= 13; }) ? 13 : 1;
}

int next_in_super(int state, const std::set<int>& beside, bool lives) {
  if (state == 1 || (state >= 3 && state <= 6)) return next_in_history(state, beside, lives);
  if (beside.contains(6)) {
    if (state == 7 || state == 8 || state >= 13) return 0;
    if (state == 9 || state == 11) return state + 1;
  }
  if (state % 2 == 1) return lives ? state : state <= 11 ? state + 1 : 0;
  std::vector<int> parents;
  std::ranges::copy_if(beside, std::back_inserter(parents),
                       [](int other) { return other % 2 == 1; });
  if (lives) return state == 8 ? 7 : born_in_super(parents);
  const bool touched = !parents.empty() || beside.contains(14);
  if (state == 14) return 0;
  if (state == 16 && touched) return 14;
  if (state == 18 && beside.contains(22)) return 22;
  if (state == 20 && beside.contains(18)) return 18;
  if (state == 22 && beside.contains(20)) return 20;
  return state == 24 && (touched || beside.contains(18)) ? 18 : state;
}

int next_of(const Neighbourhood& around, const Rule& rule, bool odd) {
  if (rule.file()) return rule.file()->tree.next(around);
  // A board holds each cell's difference from the background.
  const auto background = [&](bool at_odd) {
    return rule.background() == Background::on ||
           (rule.background() == Background::flashing && at_odd);
  };
  unsigned cells = 0;
  for (const int state : around) {
    cells = 2 * cells + ((rule.marks() ? state % 2 == 1 : state == 1) != background(odd) ? 1 : 0);
  }
  const bool lives = rule.written_next(cells) != background(!odd);
  if (!rule.marks()) return aged(around[4], lives, rule.states());
  const auto next = rule.family() == Family::history ? next_in_history : next_in_super;
  return next(around[4], states_beside(around, rule), lives);
}

}  // namespace

Bitmap oracle(const Bitmap& start, const Topology& edges, const Rule& rule, int64_t generations,
              bool odd) {
  Bitmap board = start;
  for (int64_t generation = 0; generation < generations; ++generation, odd = !odd) {
    const Rule step = rule.at_parity(odd);
    Bitmap next(board.size(), rule.planes());
    for (int64_t y = 0; y < board.size().height; ++y) {
      for (int64_t x = 0; x < board.size().width; ++x) {
        Neighbourhood around{};
        for (int place = 0; place < 9; ++place) {
          around[place] = state_at(board, edges, {x + place % 3 - 1, y + place / 3 - 1});
        }
        next.set_state({x, y}, step.ranged() != nullptr
                                   ? next_by_counting(board, edges, *step.ranged(), {x, y})
                                   : next_of(around, rule, odd));
      }
    }
    board = std::move(next);
  }
  return board;
}

Cells oracle_on_plane(const Cells& start, const Rule& rule, int64_t generations, bool odd) {
  Cells cells = start.trimmed();
  for (int64_t generation = 0; generation < generations; ++generation, odd = !odd) {
    const Box reach = cells.frame().grown(rule.range());
    cells = Cells(oracle(cells.bitmap(reach), Edges::dead, rule, 1, odd), reach.corner()).trimmed();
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
  std::vector<Shade> expected;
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
    for (int64_t x = 0; x < width; ++x) {
      const int state = bitmap.state({x, y});
      out << (state < 2 ? ".o"[state] : static_cast<char>('A' + (state - 1) % 26));
    }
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
