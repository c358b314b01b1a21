// The naive Life that everything else is tested against. It shares no code with the engines.
#pragma once

#include <ostream>
#include <string_view>

#include "core/life/board_spec.hpp"
#include "core/life/cells.hpp"

namespace warplife {

// For edges that do not grow, from an even or an odd generation.
Bitmap oracle(const Bitmap& start, const Topology& edges, const Rule& rule, int64_t generations,
              bool odd = false);

// For open edges. The result is trimmed to its live cells.
Cells oracle_on_plane(const Cells& start, const Rule& rule, int64_t generations, bool odd = false);

// Whether the view covers the live cells within `wanted`, and each texel has the shade of its own.
bool view_shows(const View& view, const Box& wanted, const Cells& cells);

Bitmap soup_bitmap(Size size, Soup soup);

// Rows of '.' and 'o', separated by '/'.
Bitmap picture(std::string_view rows);

// For GoogleTest's messages.
std::ostream& operator<<(std::ostream& out, const Bitmap& bitmap);
std::ostream& operator<<(std::ostream& out, Rect rect);
std::ostream& operator<<(std::ostream& out, const LiveCells& census);
std::ostream& operator<<(std::ostream& out, const Place& place);
std::ostream& operator<<(std::ostream& out, const Box& box);
std::ostream& operator<<(std::ostream& out, const Extent& extent);
std::ostream& operator<<(std::ostream& out, const Cells& cells);

}  // namespace warplife
