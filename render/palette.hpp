#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace warplife::render {

using Colour = uint32_t;  // 0xRRGGBB

// Over any palette, while the work is shown.
inline constexpr Colour veil_colour = 0x080B12;
inline constexpr Colour awake_colour = 0xFF8A3D;

struct Palette {
  std::string_view name;
  Colour outside;  // Beyond a bounded board.
  Colour dead;
  Colour grid;
  Colour sparse;  // A square with few live cells. Denser ones tend to `alive`, then to `active`.
  Colour alive;
  Colour active;  // A cell that was just born.
  Colour trail;   // A cell that just died.
  Colour marker;  // Selections and floating pastes.
  Colour fire;    // From afar, what has not settled.

  constexpr bool is_light() const { return (dead & 0x8000) != 0; }
  bool operator==(const Palette&) const = default;
};

// States' colours are made for a dark ground. On a light one, each keeps its hue and has its
// lightness reversed.
constexpr Colour state_colour_on(const Palette& palette, Colour state) {
  const auto [least, most] = std::minmax({state >> 16, state >> 8 & 255, state & 255});
  return palette.is_light() ? state + (255 - most - least) * 0x010101 : state;
}

// "Colour-blind safe" sets blue against orange, and tells every state apart by lightness too.
inline constexpr std::array<Palette, 5> palettes = {{
    {"Aurora", 0x07090D, 0x0C111B, 0x27324A, 0x1B5E86, 0x35D0B5, 0xE6FFF0, 0x45309C, 0xFFC857,
     0xFF8438},
    {"Ember", 0x090707, 0x140D0F, 0x3A2829, 0x7C2A3C, 0xFF8F3D, 0xFFF3C9, 0x741B4A, 0x6FD3FF,
     0xFFA82E},
    {"Green on white", 0xDDE2E0, 0xFFFFFF, 0xC2CAC6, 0x8FD3A2, 0x179A45, 0x075526, 0xCDEFC9,
     0x2563EB, 0xE8480C},
    {"Colour-blind safe", 0x06080C, 0x0A0F1A, 0x28324A, 0x1470AD, 0xE69F00, 0xFFF7C2, 0x0B4A7A,
     0x8FD3FF, 0xF5A800},
    {"White on black", 0x1A1A1A, 0x000000, 0x3A3A3A, 0x666666, 0xE4E4E4, 0xFFFFFF, 0x383838,
     0x5EE06B, 0xFFFFFF},
}};

}  // namespace warplife::render
