#include "core/objects/board_parts.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "core/objects/clusters.hpp"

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

// Over the whole period, paths that do not touch never will. A shorter window proves as much only
// if everything repeats in place within it: a ship may be on its way to something.
bool is_proven(const Clusters& clusters, int64_t window, int64_t period) {
  return window == period ||
         (clusters.restless.empty() && std::ranges::none_of(clusters.repeating, &Track::moves));
}

Clusters proven_clusters(const Field& field, int64_t period) {
  for (int64_t wanted = 64;; wanted = wanted < 1024 ? 1024 : period) {
    const int64_t window = std::min(wanted, period);
    Clusters clusters = clusters_within(field, window);
    if (is_proven(clusters, window, period)) return clusters;
  }
}

Shape without(const Field& board, std::span<const Track> ships, int64_t time) {
  Shape taken;
  for (const Track& ship : ships) {
    std::ranges::copy(on_board(board, ship.at(time)), std::back_inserter(taken));
  }
  sort(taken);
  Shape rest;
  std::ranges::set_difference(board.shape(), taken, std::back_inserter(rest), cell_order);
  return rest;
}

bool is_on_course(const Field& board, const Track::Moment& ship) {
  return std::ranges::all_of(ship.cells, [&](const Cell& cell) {
    const std::optional<Point> source = board.source(cell.at + ship.offset);
    return source && board.state(*source) == cell.state;
  });
}

// Keeps the ships that fly on for a whole period, and returns the board without them. None if that
// does not run as it did with them.
std::optional<Field> without_free_ships(const Field& field, std::vector<Track>& ships,
                                        int64_t period) {
  Field board = field;
  std::vector<int64_t> populations;
  for (int64_t time = 1; time <= period && !ships.empty(); ++time) {
    board.step();
    populations.push_back(board.population());
    std::erase_if(ships, [&](const Track& ship) { return !is_on_course(board, ship.at(time)); });
  }
  if (ships.empty()) return std::nullopt;

  Field rest(field.inquiry(), field.odd(), field.grid());
  rest.add(without(field, ships, 0));
  Field later = rest;
  for (int64_t time = 1; time <= period; ++time) {
    later.step();
    int64_t population = later.population();
    for (const Track& ship : ships) population += std::ssize(ship.at(time).cells);
    if (population != populations[time - 1]) return std::nullopt;
  }
  if (later.shape() != without(board, ships, period)) return std::nullopt;
  return rest;
}

// On a grid, a whole period would join a ship to all that its lane passes. So ships are sought in
// shorter windows, and taken out first. Too short a window leaves slow ships in pieces.
Clusters clusters_on_grid(const Field& field, int64_t period) {
  std::optional<Clusters> best;
  std::set<int64_t> tried;
  for (const int64_t wanted : {64, 4, 16, 1024}) {
    const int64_t window = std::min(wanted, period);
    if (!tried.insert(window).second) continue;
    Clusters clusters = clusters_within(field, window);
    if (clusters.restless.empty() && is_proven(clusters, window, period)) return clusters;
    if (!best || unexplained(clusters) < unexplained(*best)) best = std::move(clusters);
    if (best->restless.empty()) break;
  }
  std::vector<Track> ships;
  std::ranges::copy_if(best->repeating, std::back_inserter(ships), &Track::moves);
  const std::optional<Field> rest = without_free_ships(field, ships, period);
  if (!rest) return proven_clusters(field, period);
  Clusters clusters = proven_clusters(*rest, period);
  std::ranges::move(ships, std::back_inserter(clusters.repeating));
  return clusters;
}

// On the plane it has no edge to lean on, so it repeats alone.
Lump lump_on_plane(const Field& board, const Shape& shape, int64_t period) {
  Field alone(board.inquiry(), board.odd());
  alone.add(shape);
  if (alone.odd() && board.inquiry().stepper().flashing()) alone.step();
  return {alone.shape(), period_in_place(alone, period)};
}

}  // namespace

BoardParts parts_of_repeating(const Field& field, int64_t period) {
  Clusters clusters =
      field.grid() ? clusters_on_grid(field, period) : proven_clusters(field, period);
  BoardParts parts{std::move(clusters.repeating)};
  for (Shape& shape : clusters.restless) {
    parts.lumps.push_back(field.grid() ? Lump{std::move(shape)}
                                       : lump_on_plane(field, shape, period));
  }
  return parts;
}

}  // namespace warplife::objects
