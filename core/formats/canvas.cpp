#include "core/formats/canvas.hpp"

#include <fmt/format.h>

#include <bit>

#include "core/error.hpp"
#include "core/host_memory.hpp"
#include "core/units.hpp"

namespace warplife::formats {
namespace {

// So little memory that it is not worth asking whether it is free.
constexpr uint64_t small_bytes = uint64_t{1} << 22;

}  // namespace

void check_pattern_fits(Size size) {
  const double bytes = 8.0 * static_cast<double>(divide_up(size.width, 64)) * size.height;
  if (bytes <= small_bytes) return;
  const uint64_t budget = free_host_bytes() / 2;
  const bool too_long = std::max(size.width, size.height) > max_side;
  if (!too_long && bytes <= static_cast<double>(budget)) return;
  throw OutOfMemory(fmt::format(
      "the pattern is too large: it is {} and needs {}, and {}", format_size(size),
      bytes < 0x1p63 ? format_bytes(static_cast<uint64_t>(bytes))
                     : fmt::format("{:.1e} bytes", bytes),
      too_long ? fmt::format("a side may be at most {}", max_side)
               : fmt::format("the limit is {}, half of free memory", format_bytes(budget))));
}

void check_working_memory(uint64_t items, uint64_t bytes) {
  constexpr uint64_t items_between_checks = 1 << 20;
  if (items % items_between_checks != 0 || bytes <= free_host_bytes()) return;
  throw OutOfMemory(
      fmt::format("the pattern is too large: a part of it already takes {}, half of free memory",
                  format_bytes(bytes)));
}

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
