#include "core/objects/board_census.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace warplife::objects {
namespace {

// Without the cells that are beyond dead edges, so it then has fewer.
Shape on_board(const Field& board, const Track::Moment& moment) {
  Shape cells;
  for (const Cell& cell : moment.cells) {
    if (const auto source = board.source(cell.at + moment.offset)) {
      cells.push_back({*source, cell.state});
    }
  }
  sort(cells);
  return cells;
}

bool ignores_edges(const Field& board, const Track& track) {
  const int64_t period = track.cycle->period();
  const Rect used = enclosing(track.hull_at(0), track.hull_at(period));
  if (board.limits().contains(used.grown(board.inquiry().reach()))) return true;
  Field alone(board.inquiry(), board.odd(), board.grid());
  alone.add(on_board(board, track.at(0)));
  for (int64_t time = 1; time <= period; ++time) {
    alone.step();
    const Track::Moment expected = track.at(time);
    if (alone.population() != std::ssize(expected.cells) ||
        alone.shape() != on_board(board, expected)) {
      return false;
    }
  }
  return true;
}

Clusters clusters_within(const Field& field, int64_t window) {
  Clusters clusters = clusters_of(field, {window, window});
  std::erase_if(clusters.repeating, [&](const Track& track) {
    if (ignores_edges(field, track)) return false;
    clusters.restless.push_back(moved(track.at(0).cells, track.place));
    return true;
  });
  return clusters;
}

size_t unexplained(const Clusters& clusters) {
  size_t cells = 0;
  for (const Shape& shape : clusters.restless) cells += shape.size();
  return cells;
}

}  // namespace

// A short window leaves slow oscillators in pieces, and a long one joins ships whose lanes cross.
Clusters clusters_of_repeating(const Field& field, int64_t period) {
  std::optional<Clusters> best;
  std::set<int64_t> tried;
  for (const int64_t wanted : {int64_t{64}, int64_t{4}, int64_t{16}, int64_t{1024}, period}) {
    const int64_t window = std::min(wanted, period);
    if (!tried.insert(window).second) continue;
    Clusters clusters = clusters_within(field, window);
    if (!best || unexplained(clusters) < unexplained(*best)) best = std::move(clusters);
    if (best->restless.empty()) break;
  }
  return std::move(*best);
}

}  // namespace warplife::objects
