#include "core/history/board_snapshot.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "core/life/ash.hpp"
#include "core/life/tree/arrays.hpp"
#include "core/life/tree/edit.hpp"

namespace warplife {
namespace {

constexpr uint64_t quick_to_read = uint64_t{2} << 20;

// The simulation waits while parts are read, but not for the whole of a board on the GPU.
constexpr uint64_t most_bytes_in_parts = uint64_t{32} << 20;

// The search for parts sees up to 2^8 squares a side, each of at least 2^6 cells a side.
constexpr int search_depth = 8;
constexpr int least_search_level = 6;

Int bytes_of(const World& world, const Box& area) {
  return bitmap_bytes(area) * world.spec().rule.planes();
}

bool has_gaps(const Extent& extent) {
  return extent.population * cells_for_each_live_one < extent.bounds.cells();
}

// Strips that between them hold all the live cells.
std::vector<Box> occupied_parts(const World& world, const Box& live) {
  const int level =
      std::max(bit_width(std::max(live.width, live.height)) - search_depth, least_search_level);
  const View view = world.view(live, level);
  const std::vector<Shade> shades = view.image->shades();
  const auto [width, height] = view.image->size();
  std::vector<Box> parts;
  for (int64_t y = 0; y < height; ++y) {
    for (int64_t x = 0; x < width; ++x) {
      const int64_t first = x;
      while (x < width && shades[y * width + x] != 0) ++x;
      if (x == first) continue;
      const Rect strip{first << level, y << level, (x - first) << level, int64_t{1} << level};
      parts.push_back(Box(strip).moved(view.origin));
    }
  }
  return parts;
}

Snapshot snapshot_of_parts(const World& world, const std::vector<Box>& parts, const Box& live) {
  std::vector<Cells> read;
  read.reserve(parts.size());
  for (const Box& part : parts) read.push_back(world.read(part));
  auto take = [read = std::move(read), live,
               count = world.spec().rule.planes()](const std::stop_token&) {
    std::vector<Cells> planes;
    for (int plane = 0; plane < count; ++plane) {
      tree::Draft draft;
      tree::Square all;
      for (const Cells& part : read) {
        all = tree::blended(draft, all, part.plant(draft, plane), Blend::add);
      }
      planes.emplace_back(draft, all, live);
    }
    return Cells::from_planes(planes);
  };
  return {std::move(take), false};
}

std::optional<Snapshot> snapshot_within(const World& world, uint64_t most_bytes) {
  if (world.universe().tile_bytes()) {
    const Extent extent = world.extent();
    if (surely_larger(world, extent, most_bytes)) return std::nullopt;
    return world.snapshot(extent.bounds);
  }
  if (!world.engine_info().dense()) {
    // Even finding the bounds of a large tree is left to the thread that takes it.
    Snapshot plane = world.snapshot(whole_plane());
    auto take = [all = std::move(plane.take)](const std::stop_token& stop) {
      return all(stop).trimmed();
    };
    return Snapshot{std::move(take), plane.ready};
  }
  const Extent extent = world.extent();
  const Int as_one = bytes_of(world, extent.bounds);
  if (has_gaps(extent) && as_one > quick_to_read) {
    const std::vector<Box> parts = occupied_parts(world, extent.bounds);
    Int in_parts;
    for (const Box& part : parts) in_parts += bytes_of(world, part);
    if (in_parts <= std::min<Int>({as_one / 2, most_bytes_in_parts, most_bytes})) {
      return snapshot_of_parts(world, parts, extent.bounds);
    }
  }
  if (as_one > most_bytes) return std::nullopt;
  return world.snapshot(extent.bounds);
}

}  // namespace

BoardSnapshot::BoardSnapshot(const World& world)
    : BoardSnapshot(world, snapshot_within(world, std::numeric_limits<uint64_t>::max()).value()) {}

std::optional<BoardSnapshot> BoardSnapshot::within(const World& world, uint64_t most_bytes) {
  std::optional<Snapshot> cells = snapshot_within(world, most_bytes);
  if (!cells) return std::nullopt;
  return BoardSnapshot(world, std::move(*cells));
}

Pattern BoardSnapshot::take(const std::stop_token& stop) {
  outline_.cells = std::exchange(cells_, {}).take(stop);
  return std::move(outline_);
}

std::optional<Int> bytes_to_read(const World& world, const Box& area) {
  Int as_one = bytes_of(world, world.area().empty() ? area : intersection(area, world.area()));
  if (world.engine_info().dense()) return as_one;
  const std::optional<uint64_t> tiles = world.universe().tile_bytes();
  return tiles ? std::optional(std::min<Int>(*tiles, as_one)) : std::nullopt;
}

Extent extent_within(const World& world, const Box& area) {
  Extent total;
  const auto count = [&](const Box& part) {
    const Cells cells = world.read(part);
    total = {total.population + cells.population(), enclosing(total.bounds, cells.bounds())};
  };
  if (!world.engine_info().dense()) {
    count(area);
  } else if (const Box held = intersection(area, world.area()); !held.empty()) {
    for_each_band(whole(size_of(held)), [&](Rect band) { count(Box(band).moved(held.corner())); });
  }
  return total;
}

bool surely_larger(const World& world, const Extent& extent, uint64_t bytes) {
  // Tiles that are nearly empty become a tree, which is far smaller.
  if (world.universe().tile_bytes()) {
    return bytes_to_read(world, extent.bounds).value() > bytes &&
           extent.population * cells_for_each_live_one / 8 > bytes;
  }
  // The count may lag, and so be of another board.
  return world.engine_info().dense() && world.area().contains(extent.bounds) && !has_gaps(extent) &&
         bytes_of(world, extent.bounds) > bytes;
}

}  // namespace warplife
