#include "core/formats/run_encoder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <utility>
#include <vector>

#include "core/formats/bands.hpp"
#include "core/formats/limits.hpp"
#include "core/formats/numbers.hpp"
#include "core/formats/planes.hpp"
#include "core/life/tree/arrays.hpp"

namespace warplife::formats {
namespace {

// Collects items such as 12o, and breaks lines between them.
class ItemWriter {
 public:
  explicit ItemWriter(const ByteSink& sink) : sink_(sink) {}

  void add(int64_t count, char tag, char prefix = 0) {
    char* const item = end_;
    char* digits_end = nullptr;
    if (count < 10) {
      // Without a branch on whether the count is 1, which in a soup is a coin toss.
      *item = static_cast<char>('0' + count);
      digits_end = item + (count > 1 ? 1 : 0);
    } else {
      digits_end = std::to_chars(item, item + longest_count, count).ptr;
    }
    if (prefix != 0) *digits_end++ = prefix;
    *digits_end = tag;
    end_ = digits_end + 1;
    if (end_ - line_ > columns) break_before(item);
  }

  void add(const Int& count, char tag, char prefix = 0) {
    if (count.fits_slong_p()) return add(count.get_si(), tag, prefix);
    char* const item = end_;
    end_ = fmt::format_to(item, "{}", count);
    if (prefix != 0) *end_++ = prefix;
    *end_++ = tag;
    if (end_ - line_ > columns && item != line_) break_before(item);
  }

  template <typename Number>
  void add_lettered(const Number& count, int state) {
    if (state == 0) return add(count, '.');
    const int prefix = (state - 1) / states_per_prefix;
    add(count, static_cast<char>('A' + (state - 1) % states_per_prefix),
        static_cast<char>(prefix == 0 ? 0 : 'p' + prefix - 1));
  }

  void finish() {
    add(1, '!');
    *end_++ = '\n';
    sink_({buffer_.data(), end_});
  }

 private:
  static constexpr ptrdiff_t columns = 70;
  static constexpr ptrdiff_t longest_count = limit_exponent;  // With room to spare.
  static constexpr ptrdiff_t chunk = 1 << 16;

  void break_before(char* item) {
    const ptrdiff_t length = end_ - item;
    std::memmove(item + 1, item, length);
    *item = '\n';
    line_ = item + 1;
    if (line_ - buffer_.data() >= chunk) {
      sink_({buffer_.data(), line_});
      line_ = static_cast<char*>(std::memmove(buffer_.data(), line_, length));
    }
    end_ = line_ + length;
  }

  const ByteSink& sink_;
  std::vector<char> buffer_ = std::vector<char>(chunk + 4 * longest_count);
  char* line_ = buffer_.data();
  char* end_ = buffer_.data();
};

// Goes down a tree a band at a time. A band is itself run-length encoded, so neither a gap nor a
// line of live cells costs by its length. Equal squares must be one node.
template <typename Number, size_t plane_count>
class TreeEncoder {
 public:
  using Node = std::array<tree::Id, plane_count>;

  // The square's corner is counted from the frame's.
  TreeEncoder(const tree::Nodes& nodes, const Place& corner, ItemWriter& items)
      : nodes_(nodes), items_(items), left_(as<Number>(corner.x)), rows_(as<Number>(corner.y)) {}

  void encode(const Node& root, int level) { encode(Band{{root, 1}}, level); }

 private:
  struct Repeat {
    Node node{};
    Number count;
  };
  using Band = std::vector<Repeat>;
  using Row = std::array<uint32_t, plane_count>;  // Of a tile.

  void encode(const Band& band, int level) {
    if (band.size() == 1 && band[0].node == Node{}) {
      rows_ += Number(1) << level;
    } else if (level == tree::tile_level) {
      encode_tiles(band);
    } else {
      for (const int west : {0, 2}) encode(half_of(band, west), level - 1);
    }
  }

  Band half_of(const Band& band, int west) const {
    Band half;
    const auto append = [&half](const Node& node, const Number& count) {
      if (!half.empty() && half.back().node == node) {
        half.back().count += count;
        return;
      }
      half.push_back({node, count});
      check_working_memory(half.size(),
                           half.size() * (sizeof(Repeat) + plane_count * sizeof(tree::Tile)));
    };
    for (const auto& [node, count] : band) {
      const std::array<Node, 4> quad = children_of(nodes_, node);
      if (quad[west] == quad[west + 1]) {
        append(quad[west], 2 * count);
        continue;
      }
      // Each of these pairs holds the end of a run.
      for (int64_t i = 0; i < 2 * small(count); ++i) append(quad[west + i % 2], 1);
    }
    return half;
  }

  void encode_tiles(const Band& band) {
    std::vector<tree::Tile> tiles;
    tiles.reserve(band.size() * plane_count);
    for (const Repeat& repeat : band) {
      for (const tree::Id id : repeat.node) tiles.push_back(nodes_.tile(id));
    }
    for (int y = 0; y < tree::tile_side; ++y, ++rows_) {
      run_ = left_;
      auto tile = tiles.begin();
      for (const Repeat& repeat : band) {
        Row row;
        for (uint32_t& cells : row) cells = (*tile++)[y];
        add_cells(row, repeat.count);
      }
      if (state_ != 0) start_run(0);
    }
  }

  static int state_in(const Row& row, int x) {
    unsigned state = 0;
    for (size_t plane = 0; plane < plane_count; ++plane) state |= (row[plane] >> x & 1) << plane;
    return static_cast<int>(state);
  }

  // The cells that differ from the one on their left.
  uint32_t changes_in(const Row& row) const {
    uint32_t changes = 0;
    for (size_t plane = 0; plane < plane_count; ++plane) {
      changes |= row[plane] ^ (row[plane] << 1 | (state_ >> plane & 1));
    }
    return changes;
  }

  void add_cells(const Row& row, const Number& count) {
    if (const uint32_t changes = changes_in(row); changes <= 1) {
      if (changes != 0) start_run(state_in(row, 0));
      run_ += count * tree::tile_side;
      return;
    }
    for (int64_t i = 0; i < small(count); ++i) {
      int start = 0;
      for (uint32_t ends = changes_in(row); ends != 0; ends &= ends - 1) {
        const int end = std::countr_zero(ends);
        run_ += end - start;
        start = end;
        start_run(state_in(row, end));
      }
      run_ += tree::tile_side - start;
    }
  }

  void start_run(int state) {
    if (rows_ > 0) items_.add(std::exchange(rows_, 0), '$');
    if (run_ > 0 && plane_count > 1) items_.add_lettered(run_, state_);
    if (run_ > 0 && plane_count == 1) items_.add(run_, state_ != 0 ? 'o' : 'b');
    run_ = 0;
    state_ = state;
  }

  const tree::Nodes& nodes_;
  ItemWriter& items_;
  Number left_;
  Number rows_;  // Since the last that was written.
  Number run_ = 0;
  int state_ = 0;
};

template <size_t plane_count>
void encode_tree(const Cells& cells, ItemWriter& items) {
  tree::Draft nodes;
  const tree::Square square = cells.occupied().plant(nodes);
  std::array<tree::Id, plane_count> root{square.id};
  if constexpr (plane_count > 1) root = plant_planes(nodes, cells, square.corner, square.level);
  const Place corner = square.corner - cells.frame().corner();
  if (fits_machine_words(enclosing(square.box(), cells.frame()))) {
    TreeEncoder<int64_t, plane_count>(nodes, corner, items).encode(root, square.level);
  } else {
    TreeEncoder<Int, plane_count>(nodes, corner, items).encode(root, square.level);
  }
}

// In these two, a run ends wherever a cell differs from the one on its left. The row is not empty.
void encode_row(std::span<const uint64_t> row, ItemWriter& items) {
  uint64_t left = row[0] & 1;
  char tag = left != 0 ? 'o' : 'b';
  int64_t run_start = 0;
  int64_t x = 0;
  for (const uint64_t word : row) {
    for (uint64_t ends = word ^ (word << 1 | left); ends != 0; ends &= ends - 1) {
      const int64_t run_end = x + std::countr_zero(ends);
      items.add(run_end - run_start, tag);
      tag ^= 'o' ^ 'b';
      run_start = run_end;
    }
    left = word >> 63;
    x += 64;
  }
  if (left != 0) items.add(x - run_start, 'o');
}

void encode_lettered_row(const Bitmap& band, int64_t y, int64_t words, ItemWriter& items) {
  const int64_t width = std::min(band.size().width, 64 * words);
  int state = band.state({0, y});
  int64_t run_start = 0;
  for (int64_t x = 0; x < width; x += 64) {
    uint64_t ends = 0;
    for (int plane = 0; plane < band.planes(); ++plane) {
      const uint64_t word = band.row(y, plane)[x / 64];
      ends |= word ^ (word << 1 | (state >> plane & 1));
    }
    for (; ends != 0; ends &= ends - 1) {
      const int64_t run_end = x + std::countr_zero(ends);
      items.add_lettered(run_end - run_start, state);
      state = band.state({run_end, y});
      run_start = run_end;
    }
  }
  if (state != 0) items.add_lettered(width - run_start, state);
}

// Up to the last that has a cell in any plane.
int64_t words_in_use(const Bitmap& band, int64_t y) {
  int64_t most = 0;
  for (int plane = 0; plane < band.planes(); ++plane) {
    const std::span<const uint64_t> row = band.row(y, plane);
    int64_t words = std::ssize(row);
    while (words > most && row[words - 1] == 0) --words;
    most = words;
  }
  return most;
}

}  // namespace

void encode_runs(const CellBands& cells, bool lettered, const ByteSink& sink) {
  ItemWriter items(sink);
  int64_t written_row = 0;
  for_each_row(cells, [&](int64_t y, const Bitmap& band, int64_t row) {
    const int64_t words = words_in_use(band, row);
    if (words == 0) return;
    if (y > written_row) items.add(y - written_row, '$');
    written_row = y;
    if (lettered || band.planes() > 1) return encode_lettered_row(band, row, words, items);
    encode_row(band.row(row).first(words), items);
  });
  items.finish();
}

void encode_runs(const Cells& cells, bool lettered, const ByteSink& sink) {
  if (cells.dense() != nullptr) return encode_runs(bands_of(cells), lettered, sink);
  ItemWriter items(sink);
  if (cells.population() > 0) (lettered ? encode_tree<most_planes> : encode_tree<1>)(cells, items);
  items.finish();
}

}  // namespace warplife::formats
