#include "core/formats/run_encoder.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <utility>
#include <vector>

#include "core/formats/bands.hpp"
#include "core/formats/limits.hpp"
#include "core/formats/numbers.hpp"
#include "core/life/tree/arrays.hpp"

namespace warplife::formats {
namespace {

// Collects items such as 12o, and breaks lines between them.
class ItemWriter {
 public:
  explicit ItemWriter(const ByteSink& sink) : sink_(sink) {}

  void add(int64_t count, char tag) {
    char* const item = end_;
    char* digits_end = nullptr;
    if (count < 10) {
      // Without a branch on whether the count is 1, which in a soup is a coin toss.
      *item = static_cast<char>('0' + count);
      digits_end = item + (count > 1 ? 1 : 0);
    } else {
      digits_end = std::to_chars(item, item + longest_count, count).ptr;
    }
    *digits_end = tag;
    end_ = digits_end + 1;
    if (end_ - line_ > columns) break_before(item);
  }

  void add(const Int& count, char tag) {
    if (count.fits_slong_p()) return add(count.get_si(), tag);
    char* const item = end_;
    end_ = fmt::format_to(item, "{}{}", count, tag);
    if (end_ - line_ > columns && item != line_) break_before(item);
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
template <typename Number>
class TreeEncoder {
 public:
  // The square's corner is counted from the frame's.
  TreeEncoder(const tree::Nodes& nodes, const Place& corner, ItemWriter& items)
      : nodes_(nodes), items_(items), left_(as<Number>(corner.x)), rows_(as<Number>(corner.y)) {}

  void encode(const tree::Square& square) { encode({{square.id, 1}}, square.level); }

 private:
  struct Repeat {
    tree::Id id = 0;
    Number count;
  };
  using Band = std::vector<Repeat>;

  void encode(const Band& band, int level) {
    if (band.size() == 1 && band[0].id == 0) {
      rows_ += Number(1) << level;
    } else if (level == tree::tile_level) {
      encode_tiles(band);
    } else {
      for (const int west : {0, 2}) encode(half_of(band, west), level - 1);
    }
  }

  Band half_of(const Band& band, int west) const {
    Band half;
    const auto append = [&half](tree::Id id, const Number& count) {
      if (!half.empty() && half.back().id == id) {
        half.back().count += count;
        return;
      }
      half.push_back({id, count});
      check_working_memory(half.size(), half.size() * (sizeof(Repeat) + sizeof(tree::Tile)));
    };
    for (const auto& [id, count] : band) {
      const tree::Quad quad = nodes_.quad(id);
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
    tiles.reserve(band.size());
    for (const Repeat& repeat : band) tiles.push_back(nodes_.tile(repeat.id));
    for (int y = 0; y < tree::tile_side; ++y, ++rows_) {
      run_ = left_;
      for (size_t i = 0; i < band.size(); ++i) add_cells(tiles[i][y], band[i].count);
      if (alive_) end_run();
    }
  }

  void add_cells(uint32_t cells, const Number& count) {
    if (cells == 0 || cells == ~0U) {
      if (alive_ != (cells != 0)) end_run();
      run_ += count * tree::tile_side;
      return;
    }
    for (int64_t i = 0; i < small(count); ++i) {
      int start = 0;
      for (uint32_t ends = cells ^ (cells << 1 | uint32_t{alive_}); ends != 0; ends &= ends - 1) {
        const int end = std::countr_zero(ends);
        run_ += end - start;
        start = end;
        end_run();
      }
      run_ += tree::tile_side - start;
    }
  }

  void end_run() {
    if (rows_ > 0) items_.add(std::exchange(rows_, 0), '$');
    if (run_ > 0) items_.add(run_, alive_ ? 'o' : 'b');
    run_ = 0;
    alive_ = !alive_;
  }

  const tree::Nodes& nodes_;
  ItemWriter& items_;
  Number left_;
  Number rows_;  // Since the last that was written.
  Number run_ = 0;
  bool alive_ = false;
};

void encode_bands(const CellBands& cells, ItemWriter& items) {
  int64_t written_row = 0;
  for_each_row(cells, [&](int64_t y, std::span<const uint64_t> row) {
    while (!row.empty() && row.back() == 0) row = row.first(row.size() - 1);
    if (row.empty()) return;
    if (y > written_row) items.add(y - written_row, '$');
    written_row = y;

    // A run ends wherever a cell differs from the one on its left.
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
  });
}

}  // namespace

void encode_runs(const CellBands& cells, const ByteSink& sink) {
  ItemWriter items(sink);
  encode_bands(cells, items);
  items.finish();
}

void encode_runs(const Cells& cells, const ByteSink& sink) {
  if (cells.dense() != nullptr) return encode_runs(bands_of(cells), sink);
  if (cells.population() == 0) return ItemWriter(sink).finish();
  tree::Draft nodes;
  const tree::Square square = cells.plant(nodes);
  const Place corner = square.corner - cells.frame().corner();
  ItemWriter items(sink);
  if (fits_machine_words(enclosing(square.box(), cells.frame()))) {
    TreeEncoder<int64_t>(nodes, corner, items).encode(square);
  } else {
    TreeEncoder<Int>(nodes, corner, items).encode(square);
  }
  items.finish();
}

}  // namespace warplife::formats
