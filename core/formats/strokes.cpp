// The tree grows from its tiles up. Each level is itself run-length encoded, so a run of any length
// is a few nodes on each.
#include "core/formats/strokes.hpp"

#include <algorithm>
#include <bit>

#include "core/base/bits.hpp"
#include "core/formats/limits.hpp"
#include "core/formats/numbers.hpp"

namespace warplife::formats {
namespace {

using tree::Id;
using tree::tile_level;
using tree::tile_side;

// Equal nodes side by side. Rows and columns count nodes of their level.
template <typename Number>
struct Repeat {
  Number row;
  Number first;
  Number end;
  Id id = 0;
};

// By row, then by column.
template <typename Number>
using Level = std::deque<Repeat<Number>>;

template <typename Number>
void append(Level<Number>& level, Repeat<Number> next) {
  if (next.id == 0) return;
  if (!level.empty() && level.back().id == next.id && level.back().row == next.row &&
      level.back().end == next.first) {
    level.back().end = std::move(next.end);
  } else {
    level.push_back(std::move(next));
    check_working_memory(level.size(), level.size() * sizeof next);
  }
}

// What the strokes do to one row of tiles.
template <typename Number>
class TileRow {
 public:
  void add(const Stroke<Number>& stroke) {
    const int y = within_tile(stroke.y);
    if (!stroke.words) return add_run(stroke.x, stroke.x + stroke.length, y);
    auto word = *stroke.words;
    for (int64_t x = 0; x < small(stroke.length); x += 64) {
      const int skipped = std::countr_zero(*word);
      add_word(stroke.x + (x + skipped), y, *word++ >> skipped);
    }
  }

  // Leaves it empty, for the next row.
  void make_tiles(tree::Builder& nodes, const Number& row, Level<Number>& tiles) {
    std::ranges::sort(marks_, {}, &Mark::column);
    std::array<int, tile_side> open_runs{};
    for (auto mark = marks_.begin(); mark != marks_.end();) {
      const Number& column = mark->column;
      tree::Tile tile{};
      for (; mark != marks_.end() && mark->column == column; ++mark) {
        tile[mark->y] |= mark->cells;
        open_runs[mark->y] += mark->opens;
      }
      tree::Tile between{};
      for (int y = 0; y < tile_side; ++y) tile[y] |= between[y] = open_runs[y] > 0 ? ~0U : 0;
      append(tiles, {row, column, column + 1, nodes.add(tile)});
      if (between != tree::Tile{} && mark->column > column + 1) {
        append(tiles, {row, column + 1, mark->column, nodes.add(between)});
      }
    }
    marks_.clear();
  }

 private:
  struct Mark {
    Number column;
    int y = 0;
    uint32_t cells = 0;
    int opens = 0;  // 1 where a run starts to fill whole tiles, and -1 where it stops.
  };

  static int within_tile(const Number& at) { return small(Number(at & (tile_side - 1))); }

  void add_mark(Mark mark) {
    marks_.push_back(std::move(mark));
    check_working_memory(marks_.size(), marks_.size() * sizeof mark);
  }

  void add_word(const Number& x, int y, uint64_t cells) {
    Number column = x >> tile_level;
    for (int offset = within_tile(x); cells != 0; offset = 0, ++column) {
      add_mark({column, y, static_cast<uint32_t>(cells << offset)});
      cells >>= tile_side - offset;
    }
  }

  void add_run(const Number& x, const Number& end, int y) {
    const Number first = x >> tile_level;
    const Number last = end >> tile_level;
    if (first == last) {
      return add_mark({first, y, bit_range<uint32_t>(within_tile(x), within_tile(end))});
    }
    add_mark({first, y, bit_range<uint32_t>(within_tile(x), tile_side)});
    add_mark({first + 1, y, 0, 1});
    add_mark({last, y, low_bits<uint32_t>(within_tile(end)), -1});
  }

  std::vector<Mark> marks_;
};

template <typename Number>
Level<Number> tiles_of(tree::Builder& nodes, std::vector<Stroke<Number>> strokes) {
  if (!std::ranges::is_sorted(strokes, {}, &Stroke<Number>::y)) {
    std::ranges::sort(strokes, {}, &Stroke<Number>::y);
  }
  Level<Number> tiles;
  TileRow<Number> pending;
  for (auto stroke = strokes.begin(); stroke != strokes.end();) {
    const Number row = stroke->y >> tile_level;
    const Number below = (row + 1) << tile_level;
    for (; stroke != strokes.end() && stroke->y < below; ++stroke) pending.add(*stroke);
    pending.make_tiles(nodes, row, tiles);
  }
  return tiles;
}

// Reads one row of a level, from left to right.
template <typename Number>
class RowCursor {
 public:
  using Iterator = typename Level<Number>::const_iterator;

  RowCursor(const Iterator& first, const Iterator& level_end, const Number& row)
      : next_(first),
        end_(std::find_if(first, level_end, [&](const auto& some) { return some.row != row; })) {}

  Iterator end() const { return end_; }

  Id move_to(const Number& column) {
    while (next_ != end_ && next_->end <= column) ++next_;
    inside_ = next_ != end_ && next_->first <= column;
    return inside_ ? next_->id : 0;
  }

  // The next column that holds something else. Null if the rest of the row is empty.
  const Number* next_change() const {
    if (next_ == end_) return nullptr;
    return inside_ ? &next_->end : &next_->first;
  }

 private:
  Iterator next_;
  Iterator end_;
  bool inside_ = false;
};

template <typename Number>
const Number* nearer(const Number* a, const Number* b) {
  return a == nullptr || (b != nullptr && *b < *a) ? b : a;
}

template <typename Number>
Level<Number> parents_of(tree::Builder& nodes, const Level<Number>& level) {
  Level<Number> parents;
  for (auto next = level.begin(); next != level.end();) {
    const Number row = next->row >> 1;
    RowCursor<Number> north(next, level.end(), 2 * row);
    RowCursor<Number> south(north.end(), level.end(), 2 * row + 1);
    next = south.end();
    for (Number column = 0;;) {
      tree::Quad quad{north.move_to(2 * column), 0, south.move_to(2 * column), 0};
      const Number* change = nearer(north.next_change(), south.next_change());
      if (change == nullptr) break;
      quad[1] = north.move_to(2 * column + 1);
      quad[3] = south.move_to(2 * column + 1);
      const Number end = std::max<Number>(column + 1, *change >> 1);
      if (quad != tree::Quad{}) append(parents, {row, column, end, nodes.join(quad)});
      column = end;
    }
  }
  return parents;
}

}  // namespace

template <typename Number>
tree::Square plant_strokes(tree::Builder& nodes, std::vector<Stroke<Number>> strokes) {
  Level<Number> level = tiles_of(nodes, std::move(strokes));
  tree::Square square;
  for (; level.back().row > 0 || level.back().end > 1; ++square.level) {
    level = parents_of(nodes, level);
  }
  square.id = level.back().id;
  return square;
}

template tree::Square plant_strokes(tree::Builder&, std::vector<Stroke<int64_t>>);
template tree::Square plant_strokes(tree::Builder&, std::vector<Stroke<Int>>);

}  // namespace warplife::formats
