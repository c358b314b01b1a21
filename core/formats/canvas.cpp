#include "core/formats/canvas.hpp"

#include <bit>

#include "core/formats/limits.hpp"

namespace warplife::formats {

void draw_word(Bitmap& bitmap, Point start, uint64_t cells) {
  if (cells == 0) return;
  const int skipped = std::countr_zero(cells);
  cells >>= skipped;
  const int64_t x = start.x + skipped;
  const std::span<uint64_t> row = bitmap.row(start.y);
  row[x / 64] |= cells << (x % 64);
  if (x % 64 + std::bit_width(cells) > 64) row[x / 64 + 1] |= cells >> (64 - x % 64);
}

void Canvas::add_word(Point start, uint64_t cells) {
  if (cells == 0) return;
  const int left = std::countr_zero(cells);
  const int right = 64 - std::countl_zero(cells);
  bounds_ = enclosing(bounds_, {start.x + left, start.y, right - left, 1});
  if (strips_.empty() || strips_.back().start.y != start.y ||
      strips_.back().start.x + strips_.back().length != start.x) {
    strips_.push_back({start});
    bytes_ += sizeof(Stretch);
  }
  strips_.back().length += 64;
  words_.push_back(cells);
  check_working_memory(++items_, bytes_ += sizeof cells);
}

void Canvas::add_run(Point start, int64_t length) {
  if (length == 0) return;
  bounds_ = enclosing(bounds_, {start.x, start.y, length, 1});
  runs_.push_back({start, length});
  check_working_memory(++items_, bytes_ += sizeof(Stretch));
}

Bitmap Canvas::bitmap() const {
  Bitmap bitmap(bounds_.size());
  auto word = words_.begin();
  for (const Stretch& strip : strips_) {
    for (int64_t x = 0; x < strip.length; x += 64) {
      draw_word(bitmap, strip.start + Point{x, 0} - bounds_.corner(), *word++);
    }
  }
  for (const Stretch& run : runs_) {
    bitmap.fill(rect_at(run.start - bounds_.corner(), {run.length, 1}), {.density = 1});
  }
  return bitmap;
}

}  // namespace warplife::formats
