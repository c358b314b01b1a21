// The period with which a population has lately been changing. It is only a hint.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace warplife::objects {

struct Rhythm {
  int64_t period = 0;
  int64_t growth = 0;  // In a period.
};

class PopulationLog {
 public:
  void add(int64_t population);  // Of each generation in turn.

  // The one that has held for longest, if that is over two periods.
  std::optional<Rhythm> rhythm() const;

 private:
  std::vector<int64_t> populations_;
};

}  // namespace warplife::objects
