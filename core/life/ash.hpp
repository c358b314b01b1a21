// What a settled soup is like, for estimates of how much room cells take.
#pragma once

namespace warplife {

// Ash is about 3% alive. At under half of that, an area has gaps.
inline constexpr int cells_for_each_live_one = 64;

}  // namespace warplife
