// A pattern, made ready for a Field.
#pragma once

#include <optional>

#include "core/life/pattern.hpp"
#include "core/objects/field.hpp"

namespace warplife::objects {

struct Subject {
  // History's and Super's marks are left out: they change nothing, and a ship's trail of them would
  // never repeat.
  Rule rule;
  Cells cells;   // Less the origin.
  Place origin;  // 0 along a bounded axis.
  std::optional<Grid> grid;
  bool odd = false;

  Field field(Inquiry& inquiry) const;
};

// None if the cells are too far apart, or too far from `origin`. That is by default their corner.
std::optional<Subject> subject_of(const Pattern& pattern,
                                  const std::optional<Place>& origin = std::nullopt);

}  // namespace warplife::objects
