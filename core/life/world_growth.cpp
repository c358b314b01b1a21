#include "core/life/world_growth.hpp"

#include <fmt/format.h>

#include "core/base/error.hpp"
#include "core/base/units.hpp"

namespace warplife {
namespace {

constexpr int64_t least_margin = 2 * least_headroom;
constexpr int64_t usual_margin_divisor = 8;

// Borders fall on multiples of 64, so that copies between boards move whole words and a zoomed-out
// view keeps its grid.
Rect with_margin(Rect live, int64_t divisor) {
  const int64_t across = std::max(least_margin, live.width / divisor);
  const int64_t down = std::max(least_margin, live.height / divisor);
  const Point corner{(live.x - across) & ~int64_t{63}, (live.y - down) & ~int64_t{63}};
  return rect_at(corner, {round_up(live.right() + across - corner.x, 64),
                          round_up(live.bottom() + down - corner.y, 64)});
}

}  // namespace

int64_t headroom(Rect board, Rect live) {
  return std::min({live.x - board.x, live.y - board.y, board.right() - live.right(),
                   board.bottom() - live.bottom()});
}

Rect roomy_board(Rect live) { return with_margin(live, usual_margin_divisor); }

bool wasteful(Rect board, Rect live) {
  return board.size().cells() > 3 * roomy_board(live).size().cells();
}

Rect affordable_board(const EngineInfo& info, Rect live) {
  const Size tightest = with_margin(live, max_side).size();
  if (std::max(tightest.width, tightest.height) > max_side) {
    throw OutOfMemory(fmt::format("the open board cannot grow to {}: a side is at most {}",
                                  format_size(tightest), max_side));
  }
  const uint64_t budget = info.processor.free_bytes() / 2;
  for (int64_t divisor = usual_margin_divisor; divisor <= max_side; divisor *= 2) {
    const Rect board = with_margin(live, divisor);
    if (std::max(board.width, board.height) > max_side) continue;
    if (info.bytes_needed(board.size()) <= budget) return board;
  }
  throw OutOfMemory(fmt::format(
      "the open board cannot grow to {}: {} needs {} for that, and the budget is half of the free "
      "{}memory, {}",
      format_size(tightest), info.name, format_bytes(info.bytes_needed(tightest)),
      info.processor.is_gpu ? "GPU " : "", format_bytes(budget)));
}

}  // namespace warplife
