#include "core/objects/rhythm.hpp"

namespace warplife::objects {

void PopulationLog::add(int64_t population) {
  constexpr int64_t most_kept = int64_t{1} << 20;
  if (std::ssize(populations_) == most_kept) {
    populations_.erase(populations_.begin(), populations_.begin() + most_kept / 2);
  }
  populations_.push_back(population);
}

// Knuth, Morris and Pratt's table gives the shortest period of every prefix, and here the changes
// are read from the latest back.
std::optional<Rhythm> PopulationLog::rhythm() const {
  constexpr int64_t least_evidence = 12;
  const auto latest = populations_.rbegin();
  const auto change = [&](int64_t ago) { return latest[ago] - latest[ago + 1]; };
  std::optional<Rhythm> found;
  std::vector<int64_t> borders(populations_.size());
  for (int64_t length = 2; length < std::ssize(populations_); ++length) {
    int64_t border = borders[length - 1];
    while (border > 0 && change(border) != change(length - 1)) border = borders[border];
    borders[length] = change(border) == change(length - 1) ? border + 1 : 0;
    const int64_t period = length - borders[length];
    if (length >= 2 * period + least_evidence) found = {period, latest[0] - latest[period]};
  }
  return found;
}

}  // namespace warplife::objects
