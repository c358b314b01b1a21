// Collects live cells whose extent is not known yet, in memory that follows the cells themselves:
// nothing is allocated for the space between them, or for the length of a run.
#pragma once

#include <cstdint>
#include <deque>

#include "core/life/cells.hpp"

namespace warplife::formats {

class Canvas {
 public:
  // Points count from here, and stay within a few times max_run of it. So only a reader that goes
  // far pays for large numbers.
  void set_origin(const Place& origin);
  const Place& origin() const { return sheets_.back().origin; }

  // Bit i of `cells` is the cell i to the right of `start`.
  void add_word(Point start, uint64_t cells);
  void add_run(Point start, int64_t length);
  void add_long_run(const Int& length);  // From the origin.

  Box bounds() const;

  // In the frame of bounds(). They are one bitmap, unless most of that would be empty.
  Cells cells() const;

 private:
  struct Stretch {
    Point start;
    uint64_t length : 63 = 0;
    uint64_t is_run : 1 = 0;  // If not, it takes the next length / 64 of words_.
  };

  // So many of stretches_ count from one origin.
  struct Sheet {
    Place origin;
    size_t stretches = 0;
  };

  void add_stretch(const Stretch& stretch);
  void count_item(uint64_t bytes);

  template <typename Number, typename Visit>
  void for_each_stroke(const Place& corner, Visit visit) const;
  Bitmap bitmap(const Box& area) const;
  template <typename Number>
  Cells quadtree(const Box& area) const;

  std::deque<Sheet> sheets_{1};
  std::deque<Stretch> stretches_;
  std::deque<uint64_t> words_;
  std::deque<Box> long_runs_;
  Rect sheet_bounds_;  // Of the last sheet, from its origin.
  Box other_bounds_;
  uint64_t items_ = 0;
  uint64_t bytes_ = 0;
};

}  // namespace warplife::formats
