#include "core/measure/verdict.hpp"

#include <algorithm>

namespace warplife::measure {
namespace {

// From sm_75 on, a multiprocessor does this many threads' gates in the time of one turn of its L1.
constexpr double gates_in_a_turn = 64;
constexpr double bytes_in_a_turn = 32;  // At least, if a warp's accesses coalesce.

// Of the time in kernels. A GPU whose busiest unit does less is waiting for loads to come back.
constexpr double least_busy = 0.3;

// A user's kernel has no model of its arithmetic, so a smaller share could name the wrong limit.
constexpr double least_busy_without_a_model = 0.75;

// Shares of the time taken.
struct Load {
  double busy = 0;
  double once = 0;  // With each cell counted once.
  double useful = 0;
};

Load load_on_memory(const Workload& work, const HardwareLimits& limits, double seconds,
                    Memory& busiest) {
  const bool fits = work.launches > 0 && work.bytes / work.launches <= limits.cache_bytes / 2;
  const double moving =
      work.bytes / (fits ? limits.cache_bytes_per_second : limits.bytes_per_second) / seconds;
  const double a_turn = gates_in_a_turn / limits.operations_per_second / seconds;
  const double turns = work.cache_operations * a_turn;
  busiest = turns > moving ? Memory::first_cache : fits ? Memory::shared_cache : Memory::main;
  if (turns <= moving) return {moving, moving, moving};
  return {turns, turns, std::min(turns, work.bytes / bytes_in_a_turn * a_turn)};
}

// The GPU waits for the host, and then for a moment between any two kernels.
double share_idle(const Measurement& result, const HardwareLimits& limits, double seconds) {
  const double queued = std::min(result.queued.value_or(Seconds(seconds)).count(), seconds);
  const Workload& work = result.workload;
  const double gap =
      work.launches_early ? limits.seconds_between_early_kernels : limits.seconds_between_kernels;
  return 1 - std::max(queued - work.launches * gap, 0.0) / seconds;
}

}  // namespace

std::optional<Verdict> verdict(const Measurement& result,
                               const std::optional<HardwareLimits>& gpu_limits) {
  const std::optional<HardwareLimits>& limits = result.on_gpu ? gpu_limits : result.own_limits;
  const Workload& work = result.workload;
  if (!result.timing || !limits || work.bytes + work.operations == 0) return std::nullopt;
  const double seconds = result.timing->median.count();

  Verdict found;
  const Load memory = load_on_memory(work, *limits, seconds, found.busiest_memory);
  const double a_gate = 1 / limits->operations_per_second / seconds;
  const Load logic{(work.operations + work.repeated_operations) * a_gate, work.operations * a_gate,
                   work.operations * a_gate};
  found.memory = memory.busy;
  found.arithmetic = logic.busy;

  const Load& busiest = logic.busy > memory.busy ? logic : memory;
  const double busy = std::min(busiest.busy, 1.0);
  const double useful = std::min(busiest.useful, busy);
  const double idle = std::min(share_idle(result, *limits, seconds), 1 - busy);
  found.time = {useful, busy - useful, 1 - busy - idle, idle};

  if (idle > 0.5) {
    found.share = work.launches * limits->seconds_per_launch / seconds;
    return found;
  }
  if (work.operations == 0 && busy < least_busy_without_a_model) return std::nullopt;
  found.by_delay = result.on_gpu && busy < least_busy * (1 - idle);
  found.bound = &busiest == &logic && !found.by_delay ? Bound::arithmetic : Bound::memory;
  found.share = found.bound == Bound::arithmetic ? logic.once : memory.once;
  return found;
}

}  // namespace warplife::measure
