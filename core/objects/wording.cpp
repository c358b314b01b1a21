#include "core/objects/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace warplife::objects {
namespace {

std::string summary(Kind kind, const Int& period, const std::optional<std::string>& speed) {
  if (kind == Kind::still_life) return "Still life";
  const std::string_view noun = kind == Kind::oscillator  ? "Oscillator"
                                : kind == Kind::spaceship ? "Spaceship"
                                : kind == Kind::gun       ? "Gun"
                                                          : "Puffer";
  return fmt::format("{}, {}period {}", noun, speed ? *speed + ", " : "", period);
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
  if (identity.kind != Kind::settles) {
    return summary(identity.kind, *identity.period, speed_text(identity));
  }
  const std::string_view verb = identity.objects.empty() ? "Vanishes" : "Settles";
  if (!identity.settled_at) return std::string(verb);
  return fmt::format("{} at generation {}", verb, *identity.settled_at);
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
                     identity.generations);
}

}  // namespace warplife::objects
