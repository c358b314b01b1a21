// Turning the pointer's path into cells.
#pragma once

#include <span>

#include "core/history/edit.hpp"

namespace warplife {

inline constexpr int largest_brush = 128;

struct Segment {
  Point from;
  Point to;
};

// The smallest rectangle that holds both cells.
Rect spanning(Point a, Point b);

// The square that a brush of this diameter covers when it is on `cell`.
Rect brush_square(Point cell, int brush);

// The cells that a round brush covers along the segments, without gaps. They come as small patches,
// so a long diagonal costs its length and not its bounding box.
Paint trace(std::span<const Segment> segments, int brush, bool erase);

}  // namespace warplife
