#include "core/formats/run_encoder.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <vector>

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
      digits_end = std::to_chars(item, item + longest_item, count).ptr;
    }
    *digits_end = tag;
    end_ = digits_end + 1;
    if (end_ - line_ > columns) break_before(item);
  }

  void finish() {
    add(1, '!');
    *end_++ = '\n';
    sink_({buffer_.data(), end_});
  }

 private:
  static constexpr ptrdiff_t columns = 70;
  static constexpr ptrdiff_t longest_item = 20;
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
  std::vector<char> buffer_ = std::vector<char>(chunk + 2 * columns);
  char* line_ = buffer_.data();
  char* end_ = buffer_.data();
};

}  // namespace

void encode_runs(const CellBands& cells, const ByteSink& sink) {
  constexpr int64_t band_cells = int64_t{1} << 22;
  const auto [width, height] = cells.size;
  const int64_t band_rows = divide_up(band_cells, std::max<int64_t>(width, 64));
  ItemWriter items(sink);
  Bitmap band;
  int64_t written_row = 0;
  for (int64_t y = 0; y < height; ++y) {
    if (y % band_rows == 0) band = cells.read({0, y, width, std::min(band_rows, height - y)});
    std::span<const uint64_t> row = band.row(y % band_rows);
    while (!row.empty() && row.back() == 0) row = row.first(row.size() - 1);
    if (row.empty()) continue;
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
  }
  items.finish();
}

}  // namespace warplife::formats
