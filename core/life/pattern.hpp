// A board as files and the clipboard hold it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/life/bitmap.hpp"
#include "core/life/edges.hpp"
#include "core/life/rule.hpp"

namespace warplife {

// A bounded grid. It covers centred(size).
struct Grid {
  Size size;
  Edges edges = Edges::torus;

  bool operator==(const Grid&) const = default;
};

struct Description {
  std::string name;
  std::string author;
  std::vector<std::string> comments;

  bool operator==(const Description&) const = default;
};

struct Pattern {
  Bitmap cells;
  Point corner;              // Of `cells` on the plane: where the file or Golly would put it.
  bool positioned = true;    // False if the file gave no position, so it may be moved to fit.
  std::optional<Rule> rule;  // None if the file names none.
  std::optional<Grid> grid;  // None for the infinite plane.
  int64_t generation = 0;
  Description description;

  bool operator==(const Pattern&) const = default;
};

}  // namespace warplife
