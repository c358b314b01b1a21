// The naive Life that everything else is tested against. It shares no code with the engines.
#pragma once

#include <ostream>
#include <string_view>

#include "core/life/bitmap.hpp"
#include "core/life/edges.hpp"
#include "core/life/rule.hpp"

namespace warplife {

// For torus, dead and clamped edges.
Bitmap oracle(const Bitmap& start, Edges edges, const Rule& rule, int64_t generations);

Bitmap soup_bitmap(Size size, Soup soup);

// Rows of '.' and 'o', separated by '/'.
Bitmap picture(std::string_view rows);

// For GoogleTest's messages.
std::ostream& operator<<(std::ostream& out, const Bitmap& bitmap);
std::ostream& operator<<(std::ostream& out, Rect rect);
std::ostream& operator<<(std::ostream& out, const Census& census);

}  // namespace warplife
