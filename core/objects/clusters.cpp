#include "core/objects/clusters.hpp"

#include <bit>
#include <unordered_map>

#include "core/base/bits.hpp"

namespace warplife::objects {
namespace {

// Every cell that is used during some generations. Taking a cluster removes it.
class Envelope {
 public:
  // The generations begin with `from`, and `field` is among them.
  Envelope(const Field& field, const Field& from, int64_t window) : field_(&field) {
    const auto add = [&](Point tile, const Rows& cells) {
      const auto [found, is_new] = tiles_.try_emplace(tile);
      if (is_new) order_.push_back(tile);
      for (int y = 0; y < tile_side; ++y) found->second[y] |= cells[y];
    };
    field.inquiry().spend(8 * field.tile_count());
    Field later = from;
    later.for_each_tile(add);
    for (int64_t time = 1; time < window; ++time) {
      later.step();
      // From then on, a tile that sleeps is as it was two generations ago.
      time == 1 ? later.for_each_tile(add) : later.for_each_stepped_tile(add);
    }
    // What is still awake is the likeliest not to repeat, so it is taken first.
    later.for_each_stepped_tile([&](Point tile, const Rows&) { order_.push_back(tile); });
  }

  // The field's cells in one more cluster. Empty when none is left.
  Shape take_cluster() {
    for (; !order_.empty(); order_.pop_back()) {
      const Rows* rows = find(order_.back());
      if (rows == nullptr) continue;
      for (int y = 0; y < tile_side; ++y) {
        while ((*rows)[y] != 0) {
          const Point first =
              cells_of(order_.back()).corner() + Point{std::countr_zero((*rows)[y]), y};
          Shape cluster = flood(square_around(first, 0));
          if (!cluster.empty()) return cluster;
        }
      }
    }
    return {};
  }

  Shape take_cluster_near(Point cell, int64_t distance) {
    for (int64_t ring = 0; ring <= distance; ++ring) {
      Shape cluster = flood(square_around(cell, ring));
      if (!cluster.empty()) return cluster;
    }
    return {};
  }

 private:
  Rows* find(Point tile) {
    if (last_ == nullptr || tile != last_tile_) {
      const auto found = tiles_.find(tile);
      last_ = found == tiles_.end() ? nullptr : &found->second;
      last_tile_ = tile;
    }
    return last_;
  }

  // Calls found(cell) for each of the cells within `area`, and removes them.
  template <typename Found>
  void take(Rect area, Found found) {
    for_each_tile_over(area, [&](Point tile, Rect part) {
      Rows* rows = find(tile);
      if (rows == nullptr) return;
      const auto columns = bit_range<uint32_t>(part.x, part.right());
      for (int64_t y = part.y; y < part.bottom(); ++y) {
        for (uint32_t left = (*rows)[y] & columns; left != 0; left &= left - 1) {
          found(cells_of(tile).corner() + Point{std::countr_zero(left), y});
        }
        (*rows)[y] &= ~columns;
      }
    });
  }

  Shape flood(Rect seeds) {
    Shape cluster;
    const auto join = [&](Point cell, Point source) {
      pending_.push_back(cell);
      if (const uint8_t state = field_->state(source)) cluster.push_back({cell, state});
    };
    const int64_t reach = field_->inquiry().reach();
    take(seeds, [&](Point cell) { join(cell, cell); });
    while (!pending_.empty()) {
      const Rect near = square_around(pending_.back(), reach);
      pending_.pop_back();
      field_->inquiry().spend(1 + near.size().cells() / 64);
      if (field_->limits().contains(near)) {
        take(near, [&](Point cell) { join(cell, cell); });
        continue;
      }
      for (Point cell = near.corner(); cell.y < near.bottom(); ++cell.y) {
        for (cell.x = near.x; cell.x < near.right(); ++cell.x) {
          const std::optional<Point> source = field_->source(cell);
          if (source) take(square_around(*source, 0), [&](Point) { join(cell, *source); });
        }
      }
    }
    sort(cluster);
    return cluster;
  }

  const Field* field_;
  std::unordered_map<Point, Rows, Hash> tiles_;
  std::vector<Point> order_;  // Last first. The map's own order would differ between libraries.
  std::vector<Point> pending_;
  Point last_tile_;
  Rows* last_ = nullptr;
};

}  // namespace

Shape cluster_near(const Field& field, int64_t window, Point cell, int64_t distance) {
  return Envelope(field, field, window).take_cluster_near(cell, distance);
}

Clusters clusters_of(const Field& field, Clustering how) {
  Clusters clusters;
  std::unordered_map<Shape, std::shared_ptr<const Cycle>, Hash> known;
  Envelope envelope = how.earlier != nullptr ? Envelope(field, *how.earlier, 2 * how.window)
                                             : Envelope(field, field, how.window);
  for (Shape shape = envelope.take_cluster(); !shape.empty(); shape = envelope.take_cluster()) {
    field.inquiry().spend(8);
    const Point corner = bounds(shape).corner();
    const auto [found, is_new] = known.try_emplace(moved(std::move(shape), -corner));
    auto& [cells, cycle] = *found;
    if (is_new) {
      std::optional<Cycle> alone =
          find_cycle(field.inquiry(), cells, field.odd(), how.longest_period);
      if (alone) cycle = std::make_shared<const Cycle>(std::move(*alone));
    }
    if (cycle) {
      clusters.repeating.push_back({cycle, corner});
    } else {
      clusters.restless.push_back(moved(cells, corner));
      if (how.stop_at_restless) break;
    }
  }
  return clusters;
}

}  // namespace warplife::objects
