#include "core/measure/measurement.hpp"

#include <algorithm>

namespace warplife::measure {

Timing timing_of(std::vector<Seconds> times, Int generations_per_batch) {
  std::ranges::sort(times);
  return {.median = (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2,
          .fastest = times.front(),
          .slowest = times.back(),
          .batches = static_cast<int>(times.size()),
          .generations_per_batch = std::move(generations_per_batch)};
}

Seconds time_a_generation(const Progress& progress) {
  return std::max(progress.elapsed / to_double(progress.generations), Seconds(1e-290));
}

Measurement scaled(Measurement result, double factor) {
  if (!result.timing) return result;
  result.timing->median *= factor;
  result.timing->fastest *= factor;
  result.timing->slowest *= factor;
  if (result.queued) *result.queued *= factor;
  const double launches = result.workload.launches;
  result.workload = result.workload.times(factor);
  result.workload.launches = launches;
  return result;
}

}  // namespace warplife::measure
