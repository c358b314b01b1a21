#include "core/objects/cycle.hpp"

#include <numeric>
#include <utility>

namespace warplife::objects {

Velocity Velocity::reduced() const {
  const int64_t common = std::gcd(std::gcd(shift.x, shift.y), period);
  return {{shift.x / common, shift.y / common}, period / common};
}

Cycle::Cycle(std::vector<Shape> all_phases, Point period_shift, bool starts_odd)
    : phases(std::move(all_phases)), shift(period_shift), odd(starts_odd) {
  for (const Shape& phase : phases) {
    hull = enclosing(hull, bounds(phase).moved(-velocity().travel(std::ssize(boxes))));
    boxes.push_back(bounds(phase));
  }
}

std::optional<Point> shift_between(const Shape& shape, const Shape& later) {
  if (shape.size() != later.size() || shape.empty()) return std::nullopt;
  const Point shift = later.front().at - shape.front().at;
  const auto same = [&](const Cell& a, const Cell& b) { return Cell{a.at + shift, a.state} == b; };
  return std::ranges::equal(shape, later, same) ? std::optional(shift) : std::nullopt;
}

std::optional<Cycle> find_cycle(Inquiry& inquiry, const Shape& shape, bool odd, int64_t longest) {
  // Most shapes then stay within one tile.
  const Point offset = Point{10, 10} - bounds(shape).corner();
  Field field(inquiry, odd);
  field.add(shape, offset);
  int64_t cells = 0;
  for (int64_t period = 1; period <= longest; ++period) {
    field.step();
    cells += field.population();
    if (field.population() == 0 || cells > most_cells_in_cycle) break;
    if (field.population() != std::ssize(shape)) continue;
    if (inquiry.stepper().flashing() && period % 2 == 1) continue;
    const std::optional<Point> shift = shift_between(shape, field.shape());
    if (!shift) continue;

    // Only now is it worth keeping the phases, so it goes round once more.
    std::vector<Shape> phases = {shape};
    while (std::ssize(phases) < period) {
      field.step();
      phases.push_back(moved(field.shape(), -*shift));
    }
    return Cycle(std::move(phases), *shift - offset, odd);
  }
  return std::nullopt;
}

std::optional<int64_t> period_in_place(const Field& field, int64_t longest) {
  const bool flashing = field.inquiry().stepper().flashing();
  Field later = field;
  Point witness;
  for (int64_t period = 1; period <= longest; ++period) {
    later.step();
    if (later.population() != field.population() || (flashing && period % 2 == 1)) continue;
    if (later.same_cells(field, witness)) return period;
  }
  return std::nullopt;
}

Track::Moment Track::at(int64_t time) const {
  const int64_t laps = floor_divide(time - start, cycle->period());
  const int64_t phase = time - start - laps * cycle->period();
  const Point offset = place + Point{laps * cycle->shift.x, laps * cycle->shift.y};
  return {cycle->phases[phase], offset, cycle->boxes[phase].moved(offset)};
}

}  // namespace warplife::objects
