// Zooms that land on live cells. The simulation is asked for the cells around the anchor, and the
// nearest of them is then held under it.
#pragma once

#include "app/session/session.hpp"

namespace warplife {

// Seeks only within a few pixels of the anchor, so that one can still zoom into empty space.
void zoom_at(Session& session, double steps, render::Pixel anchor);

// All the way in, at the pointer or else the middle. Any cell in view will do.
void zoom_to_cells(Session& session);

// Centres the view on what the inset's map shows at this pixel, or on a live cell close by.
void look_at_map(Session& session, const render::Camera& map, render::Pixel pixel);

}  // namespace warplife
