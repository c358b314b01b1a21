#include "app/panels/lab/work_words.hpp"

#include <fmt/format.h>

#include "app/ui/big_number.hpp"

namespace warplife::panels {

using ui::counted;

std::string describe_launches(const WorkMap& map) {
  if (map.queued) {
    return fmt::format("A warp for each tile, {} generations a launch.", map.generations);
  }
  std::string words = counted(map.blocks, "block") + " of " + counted(map.block_threads, "thread");
  if (map.launches > 1) words += ", split over " + counted(map.launches, "launch", "es");
  if (map.generations == 1) return words + ".";
  return fmt::format("{}, {} generations a full pass.", words, map.generations);
}

std::string traffic_in_brief(const Traffic& traffic) {
  const auto used = static_cast<double>(traffic.used_bytes());
  return fmt::format("{}, {:.0f}% used", counted(std::ssize(traffic.sectors), "sector"),
                     100 * used / static_cast<double>(traffic.fetched_bytes()));
}

std::string explain_traffic(const WorkMap& map, const Traffic& traffic, size_t lanes) {
  const std::string opening =
      "A warp's threads load together, and memory comes only in sectors of 32 bytes. ";
  const int64_t sectors = std::ssize(traffic.sectors);
  if (lanes == 1) return opening + "Here, at the edge, only one of them has a cell to load.";
  if (map.queued) {
    return opening +
           "Each thread loads one of its four rows, which is half a sector. Its next load finds "
           "the other half in the cache.";
  }
  const std::string threads = lanes == lanes_in_warp
                                  ? "All 32 threads want"
                                  : fmt::format("Here {} of them have cells, and want", lanes);
  if (traffic.coalesced()) {
    return opening + fmt::format("{} bytes that {}, so {} them all. That is called coalescing.",
                                 threads, sectors == 1 ? "lie side by side" : "fill whole sectors",
                                 sectors == 1 ? "one sector serves"
                                              : fmt::format("{} sectors serve", sectors));
  }
  const bool in_runs = 2 * traffic.used_bytes() >= traffic.fetched_bytes();
  return opening + fmt::format("{} bytes that lie {}, so {} are fetched for the {} that are used.",
                               threads, in_runs ? "in short runs" : "far apart",
                               counted(traffic.fetched_bytes(), "byte"), traffic.used_bytes());
}

}  // namespace warplife::panels
