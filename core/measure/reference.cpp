#include "core/measure/reference.hpp"

#include <algorithm>
#include <array>

#include "core/base/bits.hpp"
#include "core/life/ranged.hpp"
#include "core/life/rule_tree.hpp"
#include "core/life/topology.hpp"

namespace warplife::measure {
namespace {

// Each row has its leftmost cell in bit 0, which is the reverse of Rule's order.
unsigned rule_index(uint64_t above, uint64_t level, uint64_t below) {
  constexpr std::array<unsigned, 8> reversed = {0, 4, 2, 6, 1, 5, 3, 7};
  return reversed[above & 7] << 6 | reversed[level & 7] << 3 | reversed[below & 7];
}

// The cells inside a frame, one cell wide, of what lies beyond their edges.
Bitmap framed(const Bitmap& cells, Edges edges) {
  const auto [width, height] = cells.size();
  Bitmap frame({width + 2, height + 2}, cells.planes());
  frame.paste({1, 1}, cells);
  if (edges == Edges::dead) return frame;
  const bool wraps = edges == Edges::torus;
  for (int64_t y = 1; y <= height; ++y) {
    frame.set({0, y}, frame.get({wraps ? width : 1, y}));
    frame.set({width + 1, y}, frame.get({wraps ? 1 : width, y}));
  }
  std::ranges::copy(frame.row(wraps ? height : 1), frame.row(0).begin());
  std::ranges::copy(frame.row(wraps ? 1 : height), frame.row(height + 1).begin());
  return frame;
}

// The states of an area that may overhang the board, row after row.
std::vector<uint8_t> states_of(const Bitmap& cells, Edges edges, Rect area) {
  std::vector<uint8_t> states;
  states.reserve(area.size().cells());
  std::vector<uint8_t> row(cells.size().width);
  for (int64_t y = area.y; y < area.bottom(); ++y) {
    const std::optional<Point> start = source_cell(cells.size(), edges, {0, y});
    if (start) cells.read_states(start->y, row);
    for (int64_t x = area.x; x < area.right(); ++x) {
      const std::optional<Point> source = source_cell(cells.size(), edges, {x, y});
      states.push_back(source ? row[source->x] : 0);
    }
  }
  return states;
}

template <typename NextState>
Bitmap each_cell(Size size, int planes, NextState next_state) {
  Bitmap result(size, planes);
  std::vector<uint8_t> row(size.width);
  for (int64_t y = 0; y < size.height; ++y) {
    for (int64_t x = 0; x < size.width; ++x) row[x] = next_state(Point{x, y});
    result.write_states(y, row);
  }
  return result;
}

// `states` has a margin of the rule's range round `size`.
Bitmap next_by_sums(const Rule& step, const std::vector<uint8_t>& states, Size size) {
  const Ranged& rule = *step.ranged();
  const auto [width, height] = whole(size).grown(rule.range).size();
  // The live cells above and to the left of each corner. Differences are right even if it wraps.
  std::vector<uint32_t> sums((width + 1) * (height + 1));
  const auto sum = [&, stride = width + 1](int64_t x, int64_t y) -> uint32_t& {
    return sums[y * stride + x];
  };
  for (int64_t y = 0; y < height; ++y) {
    for (int64_t x = 0; x < width; ++x) {
      sum(x + 1, y + 1) = (states[y * width + x] == 1) + sum(x, y + 1) + sum(x + 1, y) - sum(x, y);
    }
  }
  return each_cell(size, step.planes(), [&, stride = width](Point cell) {
    cell = cell + Point{rule.range, rule.range};
    const int state = states[cell.y * stride + cell.x];
    uint32_t live = 0;
    for (const Rect offsets : rule.neighbourhood) {
      const Rect part = offsets.moved(cell);
      live += sum(part.right(), part.bottom()) - sum(part.x, part.bottom()) -
              sum(part.right(), part.y) + sum(part.x, part.y);
    }
    if (state == 0) return rule.birth[live] ? 1 : 0;
    return state == 1 && rule.survival[live - 1] ? 1 : (state + 1) % rule.states;
  });
}

}  // namespace

Reference::Reference(const Rule& rule, Edges edges)
    : rule_(rule), edges_(edges), quartets_(rule.plain() ? 1 << 18 : 0) {
  for (unsigned rows = 0; rows < quartets_.size(); ++rows) {
    for (int x = 0; x < 4; ++x) {
      quartets_[rows] |= rule.next(rule_index(rows >> x, rows >> (6 + x), rows >> (12 + x))) << x;
    }
  }
}

Bitmap Reference::next(const Bitmap& cells, bool odd) const {
  return rule_.plain() ? next_plain(cells) : next(cells, odd, whole(cells.size()));
}

Bitmap Reference::next(const Bitmap& cells, bool odd, Rect wanted) const {
  if (rule_.plain()) return next_plain(cells).crop(wanted);
  const std::vector<uint8_t> states = states_of(cells, edges_, wanted.grown(rule_.range()));
  if (rule_.ranged() != nullptr) return next_by_sums(rule_.at_parity(odd), states, wanted.size());
  const std::shared_ptr<const RuleTree> tree = tree_of(rule_, odd);
  return each_cell(wanted.size(), rule_.planes(), [&](Point cell) {
    Neighbourhood around{};
    for (int place = 0; place < 9; ++place) {
      around[place] = states[(cell.y + place / 3) * (wanted.width + 2) + cell.x + place % 3];
    }
    return tree->next(around);
  });
}

Bitmap Reference::next_plain(const Bitmap& cells) const {
  const auto [width, height] = cells.size();
  const Bitmap frame = framed(cells, edges_);
  Bitmap result(cells.size());
  for (int64_t y = 0; y < height; ++y) {
    for (int64_t x = 0; x < width; x += 32) {
      uint64_t above = frame.cells(x, y);
      uint64_t level = frame.cells(x, y + 1);
      uint64_t below = frame.cells(x, y + 2);
      uint64_t alive = 0;
      for (int bit = 0; bit < 32; bit += 4, above >>= 4, level >>= 4, below >>= 4) {
        alive |= uint64_t{quartets_[(above & 63) | (level & 63) << 6 | (below & 63) << 12]} << bit;
      }
      result.row(y)[x / 64] |= (alive & low_bits<uint64_t>(width - x)) << (x % 64);
    }
  }
  return result;
}

unsigned Reference::neighbourhood(const Bitmap& cells, Point cell) const {
  const Bitmap frame = framed(cells, edges_);
  const auto [x, y] = cell;
  return rule_index(frame.cells(x, y), frame.cells(x, y + 1), frame.cells(x, y + 2));
}

Point first_difference(Bitmap a, const Bitmap& b) {
  a.paste({}, b, Blend::toggle);
  const Rect bounds = a.live_cells().bounds;
  return {a.crop({0, bounds.y, bounds.right(), 1}).live_cells().bounds.x, bounds.y};
}

}  // namespace warplife::measure
