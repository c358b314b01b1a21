#include "core/objects/apgcode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "core/formats/formats.hpp"
#include "core/life/ranged.hpp"

namespace warplife::objects {
namespace {

// Catagolue's limits.
constexpr int64_t largest_area = 40000;  // With a margin of one cell.
constexpr size_t longest_code = 1280;

constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";

// A square has four sides to turn through. Golly's hexagonal cells lack NE and SW, and have six.
std::vector<Orientation> orientations(bool hexagonal) {
  const Orientation turn = hexagonal ? Orientation{{1, 1}, {-1, 0}} : Orientation{{0, 1}, {-1, 0}};
  std::vector<Orientation> all;
  Orientation next{{1, 0}, {0, 1}};
  for (int side = 0; side < (hexagonal ? 6 : 4); ++side) {
    all.push_back(next);
    all.push_back({next.down, next.across});
    next = {turn(next.across), turn(next.down)};
  }
  return all;
}

bool keeps_neighbourhood(const Ranged& rule, Orientation orientation) {
  const Rect square = square_around({}, rule.range);
  Bitmap neighbours(square.size());
  for (const Rect part : rule.neighbourhood)
    neighbours.fill(part.moved(-square.corner()), {.density = 1});
  return std::ranges::all_of(shape_of(neighbours), [&](const Cell& cell) {
    const Point image = orientation(cell.at + square.corner());
    return square.contains(image) && neighbours.get(image - square.corner());
  });
}

bool keeps_table(const Rule& rule, Orientation orientation) {
  // Where each neighbourhood goes, built up a cell at a time. Those that a hexagonal rule ignores
  // can go out of the square.
  std::array<uint16_t, Rule::neighbourhoods> turned{};
  for (int bit = 0; bit < 9; ++bit) {
    const Point to = orientation({1 - bit % 3, 1 - bit / 3});
    const unsigned image = square_around({}, 1).contains(to) ? 1U << (4 - 3 * to.y - to.x) : 0;
    for (unsigned lower = 0; lower < 1U << bit; ++lower) {
      const unsigned cells = 1U << bit | lower;
      turned[cells] = turned[lower] | image;
      if (rule.next(cells) != rule.next(turned[cells])) return false;
    }
  }
  return true;
}

Shape turned(Shape shape, Orientation orientation) {
  for (Cell& cell : shape) cell.at = orientation(cell.at);
  sort(shape);
  return shape;
}

Shape at_origin(Shape shape) {
  const Point corner = bounds(shape).corner();
  return moved(std::move(shape), -corner);
}

bool comes_first(const Shape& a, const Shape& b) {
  return std::ranges::lexicographical_compare(a, b, cell_order);
}

bool evolves_alike(Inquiry& inquiry, const Cycle& cycle, Orientation orientation) {
  Field field(inquiry, cycle.odd);
  field.add(turned(cycle.phases.front(), orientation));
  for (int64_t time = 1; time <= cycle.period(); ++time) {
    field.step();
    const Shape& phase = cycle.phases[time % cycle.period()];
    const Point shift = time == cycle.period() ? cycle.shift : Point{};
    if (field.shape() != turned(moved(phase, shift), orientation)) return false;
  }
  return true;
}

// A code has a layer for the live cells, one for the dying, and then the bits of how many
// generations those have left.
unsigned layers_of(int state, int states) { return state == 1 ? 1 : 2 | (states - 1 - state) << 2; }

void append_gap(std::string& code, int64_t columns) {
  for (; columns > 39; columns -= 39) code += "yz";
  if (columns >= 4) {
    code += {'y', digits[columns - 4]};
  } else if (columns > 0) {
    code += "0wx"[columns - 1];
  }
}

// Strips of five rows, with a character for each column.
std::string code_of(const Shape& shape, Orientation orientation, int states) {
  Rect box;
  unsigned used = 0;
  for (const Cell& cell : shape) {
    box = enclosing(box, square_around(orientation(cell.at), 0));
    used |= layers_of(cell.state, states);
  }
  std::string code;
  std::vector<uint8_t> columns;
  for (int layer = 0; used >> layer != 0; ++layer) {
    columns.assign(divide_up(box.height, 5) * box.width, 0);
    for (const Cell& cell : shape) {
      const auto [x, y] = orientation(cell.at) - box.corner();
      columns[y / 5 * box.width + x] |= (layers_of(cell.state, states) >> layer & 1) << (y % 5);
    }
    if (layer > 0) code += '_';
    if ((used >> layer & 1) == 0) code += '0';
    int64_t strip = 0;
    int64_t written = 0;
    for (int64_t index = 0; index < std::ssize(columns); ++index) {
      if (columns[index] == 0) continue;
      for (; strip < index / box.width; written = ++strip * box.width) code += 'z';
      append_gap(code, index - written);
      code += digits[columns[index]];
      written = index + 1;
    }
  }
  return code;
}

std::string prefix(int64_t population, const Int& period, bool moves) {
  if (period == 1 && !moves) return fmt::format("s{}", population);
  return fmt::format("{}{}", moves ? 'q' : 'p', period);
}

}  // namespace

Canon::Canon(Inquiry& inquiry) : inquiry_(&inquiry) {
  const Rule& rule = inquiry.rule();
  symmetries_ = orientations(rule.hexagonal());
  if (!has_apgcodes(rule)) return;
  std::erase_if(symmetries_, [&](Orientation orientation) {
    return rule.ranged() != nullptr ? !keeps_neighbourhood(*rule.ranged(), orientation)
                                    : !keeps_table(rule, orientation);
  });
}

std::vector<Shape> Canon::turns_of(const Shape& shape) const {
  inquiry_->spend(std::ssize(shape) * std::ssize(symmetries_));
  std::vector<Shape> turns;
  turns.reserve(symmetries_.size());
  for (const Orientation orientation : symmetries_)
    turns.push_back(at_origin(turned(shape, orientation)));
  return turns;
}

Shape Canon::least_turn(const Shape& shape) const {
  return std::ranges::min(turns_of(shape), comes_first);
}

Form Canon::form_of(const Cycle& cycle) const {
  const Rule& rule = inquiry_->rule();
  const bool has_codes = has_apgcodes(rule);
  // Under a flashing background, cells mean what they show only in even generations.
  const int64_t stride = inquiry_->stepper().flashing() ? 2 : 1;
  const int64_t first = stride == 2 && cycle.odd ? 1 : 0;

  std::string best;
  const Shape* best_phase = nullptr;
  Orientation best_orientation;
  for (int64_t phase = first; has_codes && phase < cycle.period(); phase += stride) {
    const Rect box = cycle.boxes[phase].grown(1);
    if (Wide{box.width} * box.height > largest_area) continue;
    for (const Orientation orientation : symmetries_) {
      inquiry_->spend(2 + box.size().cells() / 64);
      std::string code = code_of(cycle.phases[phase], orientation, rule.states());
      if (code.size() > longest_code) continue;
      if (!best.empty() && std::tuple(best.size(), std::string_view(best)) <=
                               std::tuple(code.size(), std::string_view(code))) {
        continue;
      }
      best = std::move(code);
      best_phase = &cycle.phases[phase];
      best_orientation = orientation;
    }
  }
  const int64_t population = std::ssize(cycle.phases.front());
  if (best_phase != nullptr) {
    return {fmt::format("x{}_{}", prefix(population, cycle.period(), cycle.moves()), best),
            at_origin(turned(*best_phase, best_orientation))};
  }

  Form form;
  if (has_codes) form.apgcode = oversized_code(population, cycle.period(), cycle.moves());
  size_t fewest = cycle.phases[first].size();
  for (int64_t phase = first; phase < cycle.period(); phase += stride) {
    fewest = std::min(fewest, cycle.phases[phase].size());
  }
  for (const Orientation orientation : symmetries_) {
    if (!has_codes && !evolves_alike(*inquiry_, cycle, orientation)) continue;
    for (int64_t phase = first; phase < cycle.period(); phase += stride) {
      if (cycle.phases[phase].size() != fewest) continue;
      inquiry_->spend(static_cast<int64_t>(fewest));
      Shape shape = at_origin(turned(cycle.phases[phase], orientation));
      if (form.shape.empty() || comes_first(shape, form.shape)) form.shape = std::move(shape);
    }
  }
  return form;
}

bool has_apgcodes(const Rule& rule) { return rule.family() != Family::table && !rule.marks(); }

std::string oversized_code(int64_t population, const Int& period, bool moves) {
  return "ov_" + prefix(population, period, moves);
}

Bitmap cells_of_apgcode(std::string_view apgcode) {
  return parse_pattern(apgcode).pattern.cells.bitmap();
}

}  // namespace warplife::objects
