// One form for an object, whatever its phase and whichever way it faces.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/objects/cycle.hpp"

namespace warplife::objects {

struct Form {
  // Catagolue's name for it: the shortest code of any phase and orientation, and of those the first
  // in ASCII. One that is too large gets only ov_ and its kind. None under a table.
  std::optional<std::string> apgcode;
  Shape shape;  // With its corner at the origin. Equal objects, and only those, have equal shapes.
};

// A turn or a reflection: where it takes (1, 0) and (0, 1).
struct Orientation {
  Point across;
  Point down;

  Point operator()(Point cell) const {
    return {cell.x * across.x + cell.y * down.x, cell.x * across.y + cell.y * down.y};
  }
};

class Canon {
 public:
  explicit Canon(Inquiry& inquiry);

  Form form_of(const Cycle& cycle) const;

  // For cells that need not repeat. Each has its corner at the origin.
  std::vector<Shape> turns_of(const Shape& shape) const;
  Shape least_turn(const Shape& shape) const;

 private:
  Inquiry* inquiry_;
  std::vector<Orientation> symmetries_;  // The rule's. For a table, those that it might have.
};

bool has_apgcodes(const Rule& rule);
std::string oversized_code(int64_t population, const Int& period, bool moves);

// The cells of a two-state xs, xp or xq code. Throws Error for any other text.
Bitmap cells_of_apgcode(std::string_view apgcode);

}  // namespace warplife::objects
