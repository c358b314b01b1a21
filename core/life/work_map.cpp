#include "core/life/work_map.hpp"

#include <algorithm>
#include <bit>

namespace warplife {

std::vector<Rect> pieces_over(const WorkMap& map, WorkUnit unit, Rect area, size_t most) {
  std::vector<Rect> pieces;
  if (map.queued && unit == WorkUnit::block) return pieces;
  area = intersection(area, map.board);
  for (int64_t y = area.y; y < area.bottom();) {
    int64_t next_y = area.bottom();
    for (int64_t x = area.x; x < area.right();) {
      const Rect piece = map.share_of({x, y}).of(unit);
      if (piece.y == y || y == area.y) pieces.push_back(piece);
      if (pieces.size() > most) return {};
      x = piece.right();
      next_y = std::min(next_y, piece.bottom());
    }
    y = next_y;
  }
  return pieces;
}

int64_t Traffic::used_bytes() const {
  size_t bytes = 0;
  for (const Sector& sector : sectors) bytes += sector.used.count();
  return static_cast<int64_t>(bytes);
}

bool Traffic::coalesced() const {
  int64_t first = INT64_MAX;
  int64_t last = 0;
  for (const Sector& sector : sectors) {
    const auto used = static_cast<uint32_t>(sector.used.to_ulong());
    first = std::min(first, sector.index * sector_bytes + std::countr_zero(used));
    last = std::max(last, sector.index * sector_bytes + static_cast<int>(std::bit_width(used)));
  }
  return last - first == used_bytes() || 5 * used_bytes() >= 4 * fetched_bytes();
}

Traffic traffic_of(std::span<const LaneLoad> load) {
  std::vector<Sector> sectors;
  for (const LaneLoad& lane : load) {
    const int64_t index = lane.address / sector_bytes;
    auto sector = std::ranges::find(sectors, index, &Sector::index);
    if (sector == sectors.end()) sector = sectors.insert(sector, {index});
    for (int byte = 0; byte < lane.bytes; ++byte) {
      sector->used.set(lane.address % sector_bytes + byte);
    }
  }
  return {std::move(sectors)};
}

}  // namespace warplife
