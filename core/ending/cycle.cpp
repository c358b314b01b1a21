// A short period is found a generation at a time, by the count, with a read only where that agrees.
// A long one, such as a glider's way round a torus, takes baby steps and giant steps: m generations
// are hashed, and then every m-th, so a period P costs P generations but only 2√P reads.
#include "core/ending/cycle.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "core/ending/fingerprint.hpp"

namespace warplife {
namespace {

constexpr int64_t longest_short_period = 1024;
constexpr int most_reads_in_vain = 8;
constexpr int64_t fewest_baby_steps = 32;
constexpr int64_t most_baby_steps = int64_t{1} << 20;

// Largest first, so that the quotients come in order.
std::vector<int64_t> prime_factors(int64_t number) {
  std::vector<int64_t> primes;
  for (int64_t prime = 2; prime * prime <= number; ++prime) {
    if (number % prime == 0) primes.push_back(prime);
    while (number % prime == 0) number /= prime;
  }
  if (number > 1) primes.push_back(number);
  std::ranges::reverse(primes);
  return primes;
}

// It counts in steps. Against a flashing background a step is two generations, as the same cells
// have another future in an odd one.
class CycleSearch {
 public:
  CycleSearch(Replica& board, const Effort& effort, std::stop_token stop)
      : board_(board),
        stop_(std::move(stop)),
        step_(board.rule().background() == Background::flashing ? 2 : 1),
        most_steps_(to_int64(effort.longest_period) / step_),
        time_(effort.time) {}

  std::optional<Ending> run() {
    if (std::optional<Ending> found = short_cycle()) return found;
    for (int64_t babies = fewest_baby_steps; babies <= most_baby_steps && !late(); babies *= 2) {
      if (const std::optional<int64_t> steps = likely_multiple(babies)) return proven(*steps);
      if (babies * babies >= most_steps_) break;
    }
    return std::nullopt;
  }

 private:
  bool advance(int64_t steps) { return board_.advance(steps * step_, stop_); }
  bool late() const { return stop_.stop_requested() || clock_now() - began_ > time_; }

  Ending ending(const Cells& cells, int64_t steps) const {
    const Int period = steps * step_;
    return {.period = period,
            .since = board_.generation() - period,
            .died = (board_.rule().marks() ? cells.plane(0) : cells).population() == 0};
  }

  // Nothing is read until the extent has come back once, so chaos costs no read at all.
  std::optional<Ending> short_cycle() {
    const Extent first = board_.extent();
    std::optional<Cells> mark;
    int reads_in_vain = 0;
    for (int64_t steps = 1; steps <= longest_short_period && advance(1); ++steps) {
      if (board_.extent() == first) {
        const Cells cells = board_.cells();
        if (!mark) {
          mark = cells;
          steps = 0;
        } else if (cells == *mark) {
          return ending(cells, steps);
        } else {
          ++reads_in_vain;
        }
      }
      const bool enough = steps >= most_steps_ || reads_in_vain >= most_reads_in_vain || late();
      if (steps >= periods_always_found && enough) break;
    }
    return std::nullopt;
  }

  std::optional<int64_t> likely_multiple(int64_t babies) {
    std::unordered_map<size_t, int64_t> step_of;
    const int64_t last = std::min(babies * babies, most_steps_) + 2 * babies;
    for (int64_t steps = 0; steps < last && !late();) {
      const auto [seen, is_new] = step_of.try_emplace(fingerprint(board_.cells()), steps);
      if (!is_new) return steps - seen->second;
      const int64_t stride = steps < babies ? 1 : babies;
      advance(stride);
      steps += stride;
    }
    return std::nullopt;
  }

  // If the period is shorter than a multiple of it, it divides that multiple over some prime.
  std::optional<Ending> proven(int64_t multiple) {
    const Cells mark = board_.cells();
    std::vector<int64_t> divisors = prime_factors(multiple);
    divisors.push_back(1);
    int64_t steps = 0;
    for (const int64_t divisor : divisors) {
      const int64_t next = multiple / divisor;
      if (!advance(next - std::exchange(steps, next))) break;
      if (board_.cells() == mark) return divisor == 1 ? ending(mark, steps) : proven(steps);
    }
    return std::nullopt;
  }

  Replica& board_;
  std::stop_token stop_;
  int64_t step_;
  int64_t most_steps_;
  Seconds time_;
  Instant began_ = clock_now();
};

}  // namespace

std::optional<Ending> find_cycle(Replica& board, const Effort& effort,
                                 const std::stop_token& stop) {
  return CycleSearch(board, effort, stop).run();
}

bool has_steady_population(Replica& board, const std::stop_token& stop) {
  constexpr int multiple_of_common_periods = 120;
  constexpr int returns = 4;
  const Int first = board.extent().population;
  for (int time = 0; time < returns; ++time) {
    if (!board.advance(multiple_of_common_periods, stop)) return false;
    if (board.extent().population != first) return false;
  }
  return true;
}

}  // namespace warplife
