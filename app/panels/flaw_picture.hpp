#pragma once

#include "core/life/launch_shape.hpp"
#include "core/measure/test_boards.hpp"

namespace warplife::panels {

// The test board as it should be, with the wrong cells marked and the seams between tiles drawn.
void flaw_picture(const measure::Flaw& flaw, const LaunchShape& shape);

}  // namespace warplife::panels
