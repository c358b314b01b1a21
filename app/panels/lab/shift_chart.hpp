#pragma once

#include <vector>

#include "core/measure/contest.hpp"

namespace warplife::panels {

// What a circular shift costs against a zero-padded one, at each size of a sweep.
void shift_chart(const std::vector<measure::ShiftCost>& costs);

}  // namespace warplife::panels
