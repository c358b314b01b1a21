// The Life that engines are checked against before they are timed. It looks cells up in a table,
// so it shares neither code nor method with the adders of the fast engines.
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

  Bitmap next(const Bitmap& cells) const;

  // As Rule numbers them.
  unsigned neighbourhood(const Bitmap& cells, Point cell) const;

 private:
  Edges edges_;
  std::vector<uint8_t> quartets_;  // The next state of four cells, by the 6x3 cells around them.
};

}  // namespace warplife::measure
