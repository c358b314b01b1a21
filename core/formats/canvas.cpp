#include "core/formats/canvas.hpp"

#include <bit>
#include <vector>

#include "core/base/host_memory.hpp"
#include "core/formats/limits.hpp"
#include "core/formats/numbers.hpp"
#include "core/formats/strokes.hpp"
#include "core/life/tree/arrays.hpp"

namespace warplife::formats {
namespace {

// The live cells of the word all lie within the bitmap.
void draw_word(Bitmap& bitmap, Point start, uint64_t cells) {
  const int skipped = std::countr_zero(cells);
  cells >>= skipped;
  const int64_t x = start.x + skipped;
  const std::span<uint64_t> row = bitmap.row(start.y);
  row[x / 64] |= cells << (x % 64);
  if (x % 64 + std::bit_width(cells) > 64) row[x / 64 + 1] |= cells >> (64 - x % 64);
}

// With what the allocator keeps beside its digits.
uint64_t heap_bytes(const Place& place) {
  return 64 + (bit_width(place.x) + bit_width(place.y)) / 8;
}

}  // namespace

void Canvas::set_origin(const Place& origin) {
  if (sheets_.back().stretches > 0) {
    other_bounds_ = bounds();
    sheet_bounds_ = {};
    sheets_.emplace_back();
    count_item(sizeof(Sheet) + heap_bytes(origin));
  }
  sheets_.back().origin = origin;
}

void Canvas::add_word(Point start, uint64_t cells) {
  if (cells == 0) return;
  const int left = std::countr_zero(cells);
  const int right = 64 - std::countl_zero(cells);
  sheet_bounds_ = enclosing(sheet_bounds_, {start.x + left, start.y, right - left, 1});
  const auto continues = [start](const Stretch& last) {
    return last.is_run == 0 && last.start + Point{static_cast<int64_t>(last.length), 0} == start;
  };
  if (sheets_.back().stretches == 0 || !continues(stretches_.back())) add_stretch({start});
  stretches_.back().length += 64;
  words_.push_back(cells);
  count_item(sizeof cells);
}

void Canvas::add_run(Point start, int64_t length) {
  if (length == 0) return;
  sheet_bounds_ = enclosing(sheet_bounds_, {start.x, start.y, length, 1});
  add_stretch({start, static_cast<uint64_t>(length), 1});
}

void Canvas::add_long_run(const Int& length) {
  long_runs_.emplace_back(origin().x, origin().y, length, 1);
  other_bounds_ = enclosing(other_bounds_, long_runs_.back());
  count_item(sizeof(Box) + heap_bytes(origin()) + heap_bytes({length, 1}));
}

void Canvas::add_stretch(const Stretch& stretch) {
  stretches_.push_back(stretch);
  ++sheets_.back().stretches;
  count_item(sizeof stretch);
}

void Canvas::count_item(uint64_t bytes) { check_working_memory(++items_, bytes_ += bytes); }

Box Canvas::bounds() const {
  if (sheet_bounds_.empty()) return other_bounds_;
  return enclosing(other_bounds_, Box(sheet_bounds_).moved(origin()));
}

template <typename Number, typename Visit>
void Canvas::for_each_stroke(const Place& corner, Visit visit) const {
  auto stretch = stretches_.begin();
  auto word = words_.begin();
  for (const Sheet& sheet : sheets_) {
    const Number left = as<Number>(sheet.origin.x - corner.x);
    const Number top = as<Number>(sheet.origin.y - corner.y);
    for (size_t i = 0; i < sheet.stretches; ++i, ++stretch) {
      const auto length = static_cast<int64_t>(stretch->length);
      visit(Stroke<Number>{left + stretch->start.x, top + stretch->start.y, length,
                           stretch->is_run != 0 ? std::nullopt : std::optional(word)});
      if (stretch->is_run == 0) word += length / 64;
    }
  }
  for (const Box& run : long_runs_) {
    visit(Stroke<Number>{as<Number>(run.x - corner.x), as<Number>(run.y - corner.y),
                         as<Number>(run.width)});
  }
}

Bitmap Canvas::bitmap(const Box& area) const {
  require_room_for_bitmap(area);
  Bitmap bitmap(size_of(area));
  for_each_stroke<int64_t>(area.corner(), [&](Stroke<int64_t> stroke) {
    if (!stroke.words) return bitmap.fill({stroke.x, stroke.y, stroke.length, 1}, {.density = 1});
    for (int64_t x = 0; x < stroke.length; x += 64) {
      draw_word(bitmap, {stroke.x + x, stroke.y}, *(*stroke.words)++);
    }
  });
  return bitmap;
}

template <typename Number>
Cells Canvas::quadtree(const Box& area) const {
  const size_t count = stretches_.size() + long_runs_.size();
  const uint64_t digits =
      std::is_same_v<Number, Int> ? 2 * heap_bytes({area.width, area.height}) : 0;
  require_host_bytes(count * (sizeof(Stroke<Number>) + digits), "sorting the pattern's cells");
  std::vector<Stroke<Number>> strokes;
  strokes.reserve(count);
  for_each_stroke<Number>(area.corner(),
                          [&](Stroke<Number> stroke) { strokes.push_back(std::move(stroke)); });
  tree::Draft nodes;
  tree::Square square = plant_strokes(nodes, std::move(strokes));
  square.corner = area.corner();
  return {nodes, square, area};
}

Cells Canvas::cells() const {
  // A lone word takes about this many times more room in a tree, while that is made, than here.
  constexpr uint64_t tree_overhead = 8;
  constexpr uint64_t small_bitmap = uint64_t{1} << 16;
  const Box area = bounds();
  if (area.empty()) return {};
  if (bitmap_bytes(area) <= std::max(small_bitmap, tree_overhead * bytes_) &&
      !over_max_side(area)) {
    return Cells(bitmap(area), area.corner());
  }
  return fits_machine_words(area) ? quadtree<int64_t>(area) : quadtree<Int>(area);
}

}  // namespace warplife::formats
