#include "core/objects/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/digits.hpp"

namespace warplife::objects {
namespace {

std::string summary(Kind kind, const Int& period, const std::optional<std::string>& speed) {
  if (kind == Kind::still_life) return "Still life";
  const std::string_view noun = kind == Kind::oscillator  ? "Oscillator"
                                : kind == Kind::spaceship ? "Spaceship"
                                : kind == Kind::gun       ? "Gun"
                                                          : "Puffer";
  return fmt::format("{}, {}period {}", noun, speed ? *speed + ", " : "", with_commas(period));
}

}  // namespace

std::optional<std::string> speed_text(const Place& shift, const Int& period) {
  if (shift == Place()) return std::nullopt;
  const Int common = gcd(gcd(shift.x, shift.y), period);
  const Int across = abs(shift.x) / common;
  const Int down = abs(shift.y) / common;
  const auto& [less, more] = std::minmax(across, down);
  const std::string per = period == common ? "" : fmt::format("/{}", Int(period / common));
  if (less != 0 && less != more) return fmt::format("({},{})c{} oblique", more, less, per);
  return fmt::format("{}c{} {}", more == 1 ? "" : more.get_str(), per,
                     less == 0 ? "orthogonal" : "diagonal");
}

std::optional<std::string> speed_text(const Identity& identity) {
  return identity.shift ? speed_text(*identity.shift, *identity.period) : std::nullopt;
}

std::optional<std::string> direction_text(const Place& shift) {
  if (shift == Place()) return std::nullopt;
  const std::string_view across = shift.x < 0 ? "west" : "east";
  const std::string_view down = shift.y < 0 ? "north" : "south";
  if (shift.x == 0 || shift.y == 0) return std::string(shift.x == 0 ? down : across);
  if (abs(shift.x) == abs(shift.y)) return fmt::format("{}-{}", down, across);
  return fmt::format("{}-{}-{}", abs(shift.x) > abs(shift.y) ? across : down, down, across);
}

std::string summary(const Object& object) {
  if (object.kind == Kind::unknown) return "Repeats only as part of this board";
  const auto [shift, period] = object.velocity;
  return summary(object.kind, period, speed_text(shift, period));
}

std::string summary(const Identity& identity) {
  if (identity.kind == Kind::empty) return "Empty";
  if (identity.kind == Kind::unknown) return "Unknown";
  if (identity.pseudo) return "Pseudo still life";
  if (identity.kind != Kind::settles) {
    return summary(identity.kind, *identity.period, speed_text(identity));
  }
  const std::string_view verb = identity.objects.empty() ? "Vanishes" : "Settles";
  if (!identity.settled_at) return std::string(verb);
  if (identity.settled_at == identity.first_generation) return "Already settled";
  return fmt::format("{} at generation {}", verb, short_number(*identity.settled_at, 18));
}

std::string label(const Object& object) {
  if (object.name) return *object.name;
  if (object.apgcode) return *object.apgcode;
  const int64_t cells = object.picture.live_cells().population;
  return fmt::format("{} cell{}", cells, cells == 1 ? "" : "s");
}

std::string why_unknown(const Identity& identity) {
  if (identity.limit == Limit::width) return "Its cells are too far apart to follow.";
  if (identity.limit == Limit::population) return "It has too many cells to follow.";
  return fmt::format("In {} generations it was not shown to repeat, settle or grow steadily.",
                     with_commas(identity.generations));
}

bool more_effort_may_help(const Identity& identity) {
  return identity.limit == Limit::generations || identity.limit == Limit::work;
}

bool lists_objects(const Identity& identity) {
  const int64_t count = total(identity.objects);
  if (count != 1) return count > 1;
  const Object& only = identity.objects[0].object;
  return only.kind != Kind::unknown &&
         (only.kind != identity.kind || only.velocity.period != identity.period);
}

int64_t total(const std::vector<Tally>& tallies) {
  int64_t count = 0;
  for (const Tally& tally : tallies) count += tally.count;
  return count;
}

std::string describe(const Headway& headway) {
  if (headway.stage == Stage::dating) return "finding when it settled";
  if (headway.stage == Stage::counting) return "counting its objects";
  return fmt::format("{} generations ahead", with_commas(headway.generations));
}

std::string to_string(PopulationRange range) {
  if (range.least == range.most) return with_commas(range.least);
  return fmt::format("{} to {}", with_commas(range.least), with_commas(range.most));
}

std::string heat_text(double heat) {
  return heat == std::floor(heat) ? with_commas(heat) : fmt::format("{:.1f}", heat);
}

}  // namespace warplife::objects
