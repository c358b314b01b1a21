#include "core/life/dense/growth.hpp"

#include <fmt/format.h>

#include "core/base/error.hpp"
#include "core/base/memory_budget.hpp"
#include "core/base/units.hpp"

namespace warplife {
namespace {

constexpr int64_t usual_margin_divisor = 8;

// Wider boards are a multiple of 128 across, which spares `fused` its masks: see its strips.cuh.
constexpr int64_t least_width_in_lanes = 4096;

// Borders fall on multiples of 64, so that copies between boards move whole words and a zoomed-out
// view keeps its grid.
Box with_margin(const BoardSpec& spec, const Box& live, int64_t divisor) {
  const int64_t least_margin = 2 * least_headroom(spec.rule) * spec.rule.range();
  const auto down_to_word = [](const Int& cell) -> Int { return cell >> 6 << 6; };
  const Int across = std::max<Int>(least_margin, live.width / divisor);
  const Int down = std::max<Int>(least_margin, live.height / divisor);
  const Place corner{down_to_word(live.x - across), down_to_word(live.y - down)};
  Int width = down_to_word(live.right() + across + 63) - corner.x;
  if (width > least_width_in_lanes) width = (width + 127) >> 7 << 7;
  return spanning_grid(
      spec, {corner.x, corner.y, width, down_to_word(live.bottom() + down + 63) - corner.y});
}

}  // namespace

int64_t least_headroom(const Rule& rule) { return std::max(64 / rule.range(), 2); }

Int headroom(const BoardSpec& spec, const Box& board, const Box& live) {
  const Int across = std::min<Int>(live.x - board.x, board.right() - live.right());
  const Int down = std::min<Int>(live.y - board.y, board.bottom() - live.bottom());
  const Int& cells = spec.edges.x.edges != Edges::open   ? down
                     : spec.edges.y.edges != Edges::open ? across
                                                         : std::min(across, down);
  return cells / spec.rule.range();
}

Box roomy_board(const Box& live, const BoardSpec& spec) {
  return with_margin(spec, live, usual_margin_divisor);
}

BoardSpec dense_board(const BoardSpec& spec, const Box& live) {
  if (!spec.edges.grows()) return spec;
  const Box board = roomy_board(live, spec);
  return {{std::min(to_int64(board.width), max_side), std::min(to_int64(board.height), max_side)},
          spec.edges.closed(),
          spec.rule};
}

bool wasteful(const BoardSpec& spec, const Box& board, const Box& live) {
  return board.cells() > 3 * roomy_board(live, spec).cells();
}

Box affordable_board(const EngineInfo& info, const BoardSpec& spec, const Box& live) {
  const Box tightest = with_margin(spec, live, max_side);
  if (over_max_side(tightest)) {
    throw OutOfMemory(fmt::format("the open board cannot grow to {}: on {} a side is at most {}",
                                  format_size(tightest), info.name, max_side));
  }
  const uint64_t budget = MemoryBudget::board(info.processor.free_bytes());
  for (int64_t divisor = usual_margin_divisor; divisor <= max_side; divisor *= 2) {
    Box board = with_margin(spec, live, divisor);
    if (!over_max_side(board) && info.bytes_needed(size_of(board), spec.rule) <= budget)
      return board;
  }
  throw OutOfMemory(fmt::format(
      "the open board cannot grow to {}: {} needs {} for that, and the budget is half of the free "
      "{}memory, {}",
      format_size(tightest), info.name,
      format_bytes(info.bytes_needed(size_of(tightest), spec.rule)),
      info.processor.is_gpu ? "GPU " : "", format_bytes(budget)));
}

}  // namespace warplife
