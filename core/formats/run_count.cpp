// The length of RLE, from a count of the runs. In a crowd, a run and the gap before it take three
// bytes. One that follows a wide gap takes that gap's digits too.
#include <bit>

#include "core/formats/formats.hpp"
#include "core/life/tree/arrays.hpp"

namespace warplife {
namespace {

using tree::Id;

constexpr int bytes_per_run = 3;

Int bytes_of_bitmap(const Bitmap& cells, int64_t gap_digits) {
  int64_t runs = 0;
  int64_t wide_gaps = 0;
  for (int64_t y = 0; y < cells.size().height; ++y) {
    uint64_t left = 0;
    for (const uint64_t word : cells.row(y)) {
      runs += std::popcount(word & ~(word << 1 | left >> 63));
      wide_gaps += word != 0 && left == 0 ? 1 : 0;
      left = word;
    }
  }
  return bytes_per_run * runs + gap_digits * wide_gaps;
}

// A node is priced as if it stood alone, and its parent takes off the runs that cross a seam.
class TreePricer {
 public:
  TreePricer(const tree::Nodes& nodes, int64_t gap_digits)
      : nodes_(nodes), gap_digits_(gap_digits) {}

  Int bytes(Id id) {
    if (id == 0) return 0;
    if (tree::is_tile(id)) return bytes_of_tile(nodes_.tile(id));
    return bytes_.get(id, [&]() -> Int {
      const auto [nw, ne, sw, se] = nodes_.quad(id);
      return bytes(nw) + bytes(ne) + bytes(sw) + bytes(se) -
             (crossings(nw, ne) + crossings(sw, se)) * (bytes_per_run + gap_digits_);
    });
  }

 private:
  int64_t bytes_of_tile(const tree::Tile& tile) const {
    int64_t sum = 0;
    for (const uint32_t row : tile) {
      if (row != 0) sum += gap_digits_ + int64_t{bytes_per_run} * std::popcount(row & ~(row << 1));
    }
    return sum;
  }

  Int crossings(Id west, Id east) {
    if (west == 0 || east == 0) return 0;
    if (tree::is_tile(west)) {
      const tree::Tile left = nodes_.tile(west);
      const tree::Tile right = nodes_.tile(east);
      uint32_t rows = 0;
      for (int y = 0; y < tree::tile_side; ++y) rows += left[y] >> (tree::tile_side - 1) & right[y];
      return rows;
    }
    return crossings_.get({west, east}, [&]() -> Int {
      const tree::Quad left = nodes_.quad(west);
      const tree::Quad right = nodes_.quad(east);
      return crossings(left[1], right[0]) + crossings(left[3], right[2]);
    });
  }

  const tree::Nodes& nodes_;
  int64_t gap_digits_;
  tree::Memo<Id, Int> bytes_;
  tree::Memo<std::array<Id, 2>, Int> crossings_;
};

}  // namespace

Int rle_bytes(const Cells& cells) {
  if (cells.planes() > 1) {
    // A run of a state ends where one ends in any plane.
    Int sum;
    for (int plane = 0; plane < cells.planes(); ++plane) sum += rle_bytes(cells.plane(plane));
    return sum;
  }
  const int64_t gap_digits =
      std::ssize(std::max(cells.frame().width, cells.frame().height).get_str());
  const Cells content = cells.dense() != nullptr ? cells : cells.trimmed();
  if (const Bitmap* bitmap = content.dense()) return bytes_of_bitmap(*bitmap, gap_digits);
  tree::Arrays nodes;
  return TreePricer(nodes, gap_digits).bytes(content.plant(nodes).id);
}

}  // namespace warplife
