#include "app/editor/brush.hpp"

#include <cmath>

#include "core/base/digits.hpp"
#include "core/base/error.hpp"
#include "core/life/states.hpp"

namespace warplife {
namespace {

constexpr int64_t steps_per_patch = 256;

Bitmap disc(int diameter) {
  Bitmap cells({diameter, diameter});
  const double middle = (diameter - 1) / 2.0;
  for (int y = 0; y < diameter; ++y) {
    for (int x = 0; x < diameter; ++x) {
      cells.set({x, y}, std::hypot(x - middle, y - middle) <= diameter / 2.0);
    }
  }
  return cells;
}

}  // namespace

Box spanning(const Place& a, const Place& b) {
  return enclosing(box_at(a, {1, 1}), box_at(b, {1, 1}));
}

Box brush_square(const Place& cell, int brush) {
  return Box(centred(Size{brush, brush})).moved(cell);
}

Paint trace(std::span<const Segment> segments, int brush, int state) {
  const Bitmap tip = disc(brush);
  Paint paint{.blend = state == 0 ? Blend::erase : Blend::add};
  for (const Segment& segment : segments) {
    if (segment.steps() > longest_segment) {
      throw Error(fmt::format("A line can be at most {} cells long, and this one is {}.",
                              with_commas(longest_segment), short_number(segment.steps())));
    }
    const Point span = to_point(segment.to - segment.from);
    const int64_t steps = to_int64(segment.steps());
    const auto square_at = [&](int64_t step) {
      const double share = static_cast<double>(step) / std::max<double>(steps, 1);
      const Point along{std::llround(span.x * share), std::llround(span.y * share)};
      return centred(tip.size()).moved(along);
    };
    for (int64_t first = 0; first <= steps; first += steps_per_patch) {
      const int64_t last = std::min(first + steps_per_patch - 1, steps);
      const Rect area = enclosing(square_at(first), square_at(last));
      Bitmap cells(area.size());
      for (int64_t step = first; step <= last; ++step) {
        cells.paste(square_at(step).corner() - area.corner(), tip, Blend::add);
      }
      Cells patch(std::move(cells), segment.from + area.corner());
      paint.patches.push_back(state > 1 ? in_state(patch, state) : std::move(patch));
    }
  }
  return paint;
}

}  // namespace warplife
