// Collects live cells whose extent is not known yet, in memory that follows the cells themselves:
// nothing is allocated for the space between them, or for the length of a run.
#pragma once

#include <cstdint>
#include <deque>

#include "core/life/bitmap.hpp"

namespace warplife::formats {

class Canvas {
 public:
  // Bit i of `cells` is the cell i to the right of `start`.
  void add_word(Point start, uint64_t cells);
  void add_run(Point start, int64_t length);

  Rect bounds() const { return bounds_; }
  Bitmap bitmap() const;  // Of bounds().

 private:
  struct Stretch {
    Point start;
    int64_t length = 0;
  };

  std::deque<Stretch> runs_;
  std::deque<Stretch> strips_;  // Each takes the next length / 64 of words_.
  std::deque<uint64_t> words_;
  Rect bounds_;
  uint64_t items_ = 0;
  uint64_t bytes_ = 0;
};

// Sets the cells of a word at `start`. Its live cells all lie within the bitmap.
void draw_word(Bitmap& bitmap, Point start, uint64_t cells);

}  // namespace warplife::formats
