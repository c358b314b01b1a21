#include "core/objects/pointing.hpp"

#include <algorithm>

#include "core/objects/clusters.hpp"
#include "core/objects/separate.hpp"
#include "core/objects/subject.hpp"

namespace warplife::objects {
namespace {

constexpr int64_t most_work = 4'000'000;
constexpr int64_t widest_hole = 3;  // The middle of a ring is as much on it as its cells are.

// From the origin.
int64_t distance_to(const Part& part) {
  int64_t least = pointing_radius;
  for (const Cell& cell : part.cycle.phases.front()) {
    least = std::min(least, std::max(std::abs(cell.at.x), std::abs(cell.at.y)));
  }
  return least;
}

// The longest window is first, so that a shuttle's blocks are a part of it.
std::optional<Pointed> object_at_origin(Inquiry& inquiry, const Subject& subject, int64_t slack) {
  const Field field = subject.field(inquiry);
  const Rect known = to_rect(subject.cells.frame()).grown(-inquiry.reach());
  for (const int64_t window : {64, 16, 4}) {
    const Shape cluster = cluster_near(field, window, {}, widest_hole + slack);
    if (cluster.empty()) break;
    const std::optional<Cycle> cycle = find_cycle(inquiry, cluster, field.odd(), window);
    if (!cycle || !known.contains(cycle->hull)) continue;
    std::vector<Part> parts = separate(inquiry, Canon(inquiry), *cycle);
    std::erase_if(
        parts, [&](const Part& part) { return !part.cycle.hull.grown(slack).contains(Point{}); });
    if (parts.empty()) continue;
    const Part& part = *std::ranges::min_element(parts, {}, distance_to);
    return Pointed{object_of(inquiry, part), Box(part.cycle.hull).moved(subject.origin)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Pointed> object_at(const Pattern& around, const Place& cell, int64_t slack,
                                 const std::stop_token& stop) {
  Subject subject = subject_of(around, cell).value();
  subject.cells = subject.cells.crop(around.cells.frame().moved(-cell));
  try {
    Inquiry inquiry(subject.rule, most_work, stop);
    return object_at_origin(inquiry, subject, slack);
  } catch (const OutOfWork&) {
    return std::nullopt;
  }
}

}  // namespace warplife::objects
