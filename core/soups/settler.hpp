// What a processor does for a search: it runs soups by the code in settle/, and counts clusters of
// cells. Which objects those are is worked out later, once for each.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "core/soups/settle/workspace.hpp"
#include "core/soups/sightings.hpp"

namespace warplife::search {

struct SoupRange {
  uint64_t first = 0;
  uint64_t count = 0;
};

// Its rows, with no dead margin. Bit x of a row is cell x.
using Cluster = std::vector<uint64_t>;

// Nearly every cluster fits 8x8, and is counted as one word: a byte to a row, the top one lowest.
inline Cluster cluster_of(uint64_t key) {
  Cluster rows;
  for (; key != 0; key >>= 8) rows.push_back(key & 0xFF);
  return rows;
}

struct Harvest {
  std::map<Cluster, Sightings> clusters;  // Of the soups that were not given up.
  std::vector<int> settled_by;            // For each soup: a generation, or given_up.
};

// For one thread.
class Settler {
 public:
  virtual ~Settler() = default;
  virtual Harvest settle(SoupRange soups) = 0;
};

inline constexpr uint64_t most_soups_at_once = 1 << 17;

using SettlerFactory = std::function<std::unique_ptr<Settler>()>;

}  // namespace warplife::search
