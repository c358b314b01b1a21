#include "app/editor/board_kind.hpp"

#include <algorithm>

#include "core/life/ash.hpp"

namespace warplife {

std::optional<Box> border(const Status& status) {
  return status.spec.edges.grows() ? std::nullopt : std::optional(status.area);
}

bool is_dense(const Status& status) {
  return status.engines.empty() ? !status.area.empty() : status.engine().info->dense();
}

bool leaps(const Status& status) {
  return status.engines.empty() ? status.area.empty() : status.engine().info->leaps;
}

Int cells_to_read(const Status& status, const Box& area) {
  if (leaps(status)) return 0;
  if (is_dense(status)) return intersection(area, status.area).cells();
  return std::min<Int>(intersection(area, status.extent.bounds).cells(),
                       cells_for_each_live_one * status.extent.population);
}

}  // namespace warplife
