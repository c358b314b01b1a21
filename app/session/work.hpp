// What the Work panel, and its marks on the board, are about.
#pragma once

#include <optional>
#include <string_view>

#include "app/session/session.hpp"
#include "core/life/work_map.hpp"

namespace warplife {

inline constexpr const char* work_title = "Work";

// The running engine's map, if it has one and the panel is open.
const WorkMap* shown_work_map(const Session& session);

// A map on the plane, and a cell of it.
struct PointedWork {
  const WorkMap& map;
  Place origin;  // Of the map's coordinates.
  Point cell;    // In them.
};

// At the cell that was last pointed at, while that is in view, and else in the middle of the view.
// Beyond the board it is the nearest cell.
std::optional<PointedWork> pointed_work(const Session& session);

}  // namespace warplife
