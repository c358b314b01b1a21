// What ash is made of.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/objects/separate.hpp"

namespace warplife::objects {

enum class Kind { empty, still_life, oscillator, spaceship, gun, puffer, settles, unknown };

inline constexpr std::array<std::string_view, 8> kind_names = {
    "empty", "still_life", "oscillator", "spaceship", "gun", "puffer", "settles", "unknown"};

constexpr std::string_view to_string(Kind kind) { return kind_names[static_cast<size_t>(kind)]; }

struct Object {
  // A still life, an oscillator or a spaceship. It is unknown if it does not repeat alone on the
  // plane, such as one that leans on a grid's edge, and then has only a picture.
  Kind kind = Kind::unknown;
  Velocity velocity;  // Over its period, as one of them moves.
  std::optional<std::string> apgcode;
  std::optional<std::string> name;
  Bitmap picture;  // Of an even generation. One with a longer side than the following is cut short.
};

inline constexpr int64_t longest_pictured_side = 4096;

Object object_of(const Inquiry& inquiry, const Part& part);

// Where one object is. The box holds every phase, if it moves by `shift` in each period.
struct Sighting {
  Rect box;
  Point shift;
};

struct Tally {
  Object object;
  int64_t count = 0;
  std::vector<Sighting> sightings;  // If they were asked for.
};

// Cells that are counted as one object, since their cycle is not held.
struct Lump {
  Shape shape;
  std::optional<int64_t> period;  // If it is known to repeat in place, alone on the plane.
};

// Commonest first.
std::vector<Tally> census_of(Inquiry& inquiry, const Canon& canon, std::span<const Track> repeating,
                             std::span<const Lump> lumps, bool with_sightings);

}  // namespace warplife::objects
