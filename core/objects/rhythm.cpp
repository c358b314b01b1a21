#include "core/objects/rhythm.hpp"

#include <numeric>
#include <span>

namespace warplife::objects {
namespace {

struct Evidence {
  int64_t period = 0;
  int64_t length = 0;  // In generations. 0 if there is none.
};

// For the changes over `lag` generations. Knuth, Morris and Pratt's table gives the shortest period
// of every prefix, and here they are read from the latest back.
Evidence longest_rhythm(std::span<const int64_t> populations, int64_t lag) {
  constexpr int64_t least_spare = 12;
  const auto latest = populations.rbegin();
  const auto change = [&](int64_t ago) { return latest[ago] - latest[ago + lag]; };
  const int64_t changes = std::ssize(populations) - lag;
  Evidence found;
  std::vector<int64_t> borders(populations.size());
  for (int64_t length = 2; length <= changes; ++length) {
    int64_t border = borders[length - 1];
    while (border > 0 && change(border) != change(length - 1)) border = borders[border];
    borders[length] = change(border) == change(length - 1) ? border + 1 : 0;
    const int64_t shortest = length - borders[length];
    if (2 * shortest > changes) break;
    if (length < 2 * shortest + least_spare) continue;
    const int64_t period = std::lcm(shortest, lag);
    if (length >= 2 * period + least_spare) found = {period, length};
  }
  return found;
}

}  // namespace

void PopulationLog::add(int64_t population) {
  constexpr int64_t most_kept = int64_t{1} << 20;
  if (std::ssize(populations_) == most_kept) {
    populations_.erase(populations_.begin(), populations_.begin() + most_kept / 2);
  }
  populations_.push_back(population);
}

// If all that a gun emits pulses in step, the pulse grows with the stream and the changes never
// repeat. Over a multiple of the pulse's period it cancels out, so the common ones are tried.
std::optional<Rhythm> PopulationLog::rhythm() const {
  Evidence best = longest_rhythm(populations_, 1);
  const int64_t half = std::ssize(populations_) / 2;
  if (best.length < half && populations_.back() > populations_[half]) {
    for (const int64_t lag : {4, 60, 96, 420}) {
      const Evidence other = longest_rhythm(populations_, lag);
      if (other.length > best.length) best = other;
    }
  }
  if (best.length == 0) return std::nullopt;
  return Rhythm{best.period, populations_.back() - populations_.rbegin()[best.period]};
}

}  // namespace warplife::objects
