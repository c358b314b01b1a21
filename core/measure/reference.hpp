// The Life that engines are checked against before they are timed. It looks cells up in a table,
// so it shares neither code nor method with the adders of the fast engines. A wide neighbourhood is
// counted from a table of sums.
#pragma once

#include <cstdint>
#include <vector>

#include "core/life/bitmap.hpp"
#include "core/life/edges.hpp"
#include "core/life/rule.hpp"

namespace warplife::measure {

class Reference {
 public:
  Reference(const Rule& rule, Edges edges);

  // From an even or an odd generation: all the cells, or only those that are wanted.
  Bitmap next(const Bitmap& cells, bool odd = false) const;
  Bitmap next(const Bitmap& cells, bool odd, Rect wanted) const;

  // As Rule numbers them.
  unsigned neighbourhood(const Bitmap& cells, Point cell) const;

 private:
  Bitmap next_plain(const Bitmap& cells) const;

  Rule rule_;
  Edges edges_;
  std::vector<uint8_t> quartets_;  // The next state of four cells, by the 6x3 cells around them.
};

// In reading order. There must be one.
Point first_difference(Bitmap a, const Bitmap& b);

}  // namespace warplife::measure
