// Cells that come back, in place or further on, and where they are at any time.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/objects/field.hpp"

namespace warplife::objects {

// GCC and Clang both have it. Distances on the plane times periods need more than 64 bits.
__extension__ using Wide = __int128;

constexpr int64_t floor_divide(Wide number, int64_t divisor) {
  return static_cast<int64_t>(number / divisor - (number % divisor < 0 ? 1 : 0));
}

// `shift` cells in every `period` generations.
struct Velocity {
  Point shift;
  int64_t period = 1;

  // Rounded down.
  Point travel(int64_t generations) const {
    return {floor_divide(Wide{shift.x} * generations, period),
            floor_divide(Wide{shift.y} * generations, period)};
  }
  Velocity reduced() const;
  bool operator==(const Velocity&) const = default;
};

struct Cycle {
  Cycle(std::vector<Shape> all_phases, Point period_shift, bool starts_odd);

  int64_t period() const { return std::ssize(phases); }
  bool moves() const { return shift != Point{}; }
  Velocity velocity() const { return {shift, period()}; }

  std::vector<Shape> phases;  // After the last comes the first, moved by `shift`.
  Point shift;
  bool odd;                 // The parity of the first phase's generation.
  std::vector<Rect> boxes;  // Of the phases.
  Rect hull;                // Holds every phase, if it is moved at the cycle's velocity.
};

// A cycle is held phase by phase, so one with more cells than this in all is beyond reach.
inline constexpr int64_t most_cells_in_cycle = int64_t{1} << 24;

// Runs the cells alone on the plane until they are themselves again, for at most `longest`.
std::optional<Cycle> find_cycle(Inquiry& inquiry, const Shape& shape, bool odd, int64_t longest);

// Runs the field until its cells are the same again in place. It holds no phases, so size is no
// bar.
std::optional<int64_t> period_in_place(const Field& field, int64_t longest);

// How far `shape` must move to be `later`, if it can.
std::optional<Point> shift_between(const Shape& shape, const Shape& later);

// A cycle in its place. Times are generations from the moment that is being examined.
struct Track {
  std::shared_ptr<const Cycle> cycle;
  Point place;        // What its first phase is moved by, at the time `start`.
  int64_t start = 0;  // It has a past too, in which it did the same.

  struct Moment {
    const Shape& cells;
    Point offset;
    Rect box;  // With the offset.
  };
  bool moves() const { return cycle->moves(); }
  Moment at(int64_t time) const;
  Rect hull_at(int64_t time) const {
    return cycle->hull.moved(place + cycle->velocity().travel(time - start));
  }
};

}  // namespace warplife::objects
