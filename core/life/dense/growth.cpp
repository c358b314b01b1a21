#include "core/life/dense/growth.hpp"

#include <fmt/format.h>

#include "core/base/error.hpp"
#include "core/base/memory_budget.hpp"
#include "core/base/units.hpp"

namespace warplife {
namespace {

constexpr int64_t least_margin = 2 * least_headroom;
constexpr int64_t usual_margin_divisor = 8;

// Borders fall on multiples of 64, so that copies between boards move whole words and a zoomed-out
// view keeps its grid.
Box with_margin(const Box& live, int64_t divisor) {
  const auto down_to_word = [](const Int& cell) -> Int { return cell >> 6 << 6; };
  const Int across = std::max<Int>(least_margin, live.width / divisor);
  const Int down = std::max<Int>(least_margin, live.height / divisor);
  const Place corner{down_to_word(live.x - across), down_to_word(live.y - down)};
  return {corner.x, corner.y, down_to_word(live.right() + across + 63) - corner.x,
          down_to_word(live.bottom() + down + 63) - corner.y};
}

}  // namespace

Int headroom(const Box& board, const Box& live) {
  return std::min<Int>({live.x - board.x, live.y - board.y, board.right() - live.right(),
                        board.bottom() - live.bottom()});
}

Box roomy_board(const Box& live) { return with_margin(live, usual_margin_divisor); }

BoardSpec dense_board(const BoardSpec& spec, const Box& live) {
  if (spec.edges != Edges::open) return spec;
  const Box board = roomy_board(live);
  return {{std::min(to_int64(board.width), max_side), std::min(to_int64(board.height), max_side)},
          Edges::dead,
          spec.rule};
}

bool wasteful(const Box& board, const Box& live) {
  return board.cells() > 3 * roomy_board(live).cells();
}

Box affordable_board(const EngineInfo& info, const Box& live) {
  const Box tightest = with_margin(live, max_side);
  if (over_max_side(tightest)) {
    throw OutOfMemory(fmt::format("the open board cannot grow to {}: on {} a side is at most {}",
                                  format_size(tightest), info.name, max_side));
  }
  const uint64_t budget = MemoryBudget::board(info.processor.free_bytes());
  for (int64_t divisor = usual_margin_divisor; divisor <= max_side; divisor *= 2) {
    Box board = with_margin(live, divisor);
    if (!over_max_side(board) && info.bytes_needed(size_of(board)) <= budget) return board;
  }
  throw OutOfMemory(fmt::format(
      "the open board cannot grow to {}: {} needs {} for that, and the budget is half of the free "
      "{}memory, {}",
      format_size(tightest), info.name, format_bytes(info.bytes_needed(size_of(tightest))),
      info.processor.is_gpu ? "GPU " : "", format_bytes(budget)));
}

}  // namespace warplife
