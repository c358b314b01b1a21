// Turning the pointer's path into cells.
#pragma once

#include <algorithm>
#include <span>

#include "core/history/edit.hpp"

namespace warplife {

inline constexpr int largest_brush = 128;

// A stroke lays every cell under it, so it costs its length. From farther out than this level, a
// twitch of the hand would lay millions, too thin to see.
inline constexpr int farthest_drawing_level = 10;

// Across a wide screen at that level.
inline constexpr int64_t longest_segment = int64_t{4096} << farthest_drawing_level;

struct Segment {
  Place from;
  Place to;

  Int steps() const { return std::max<Int>(abs(to.x - from.x), abs(to.y - from.y)); }
};

// The smallest rectangle that holds both cells.
Box spanning(const Place& a, const Place& b);

// The square that a brush of this diameter covers when it is on `cell`.
Box brush_square(const Place& cell, int brush);

// The cells that a round brush covers along the segments, without gaps, in a state; 0 erases. They
// come as small patches, so a long diagonal costs its length and not its bounding box. Throws Error
// for a segment that is too long.
Paint trace(std::span<const Segment> segments, int brush, int state);

}  // namespace warplife
