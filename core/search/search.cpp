#include "core/search/search.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <mutex>
#include <thread>

#include "core/base/clock.hpp"
#include "core/base/error.hpp"
#include "core/life/rules/text.hpp"
#include "core/search/counter.hpp"

namespace warplife::search {
namespace {

// Long enough that a batch's overheads are small, and short enough to lose little to a stop.
constexpr Seconds batch_time{0.2};
constexpr Seconds between_reports{0.1};

// Hands out soups in order, and takes their results back in any order.
class Dispatch {
 public:
  Dispatch(const Census& census, uint64_t end, int threads)
      : lifespan_to_match(census.lifespan_to_match()),
        next_(census.soups),
        end_(end),
        threads_(threads) {}

  // Empty once there are no more, or after a stop request.
  SoupRange take(uint64_t wanted, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    // One slow soup holds back the results of all later ones, which must not pile up.
    room_.wait(lock, stop, [&] { return finished_.size() < 16 * threads_; });
    if (stop.stop_requested()) return {};
    const uint64_t left = end_ - next_;
    const SoupRange soups{next_, std::min({wanted, left, left / threads_ + 1})};
    next_ += soups.count;
    return soups;
  }

  void finish(uint64_t first, Census results) {
    const std::scoped_lock lock(mutex_);
    finished_.emplace(first, std::move(results));
    news_.notify_one();
  }

  void fail(std::exception_ptr failure) {
    const std::scoped_lock lock(mutex_);
    if (!failure_) failure_ = std::move(failure);
    news_.notify_one();
  }

  // Adds the results that follow on from the census, waiting a moment if there are none.
  void collect(Census& census) {
    std::unique_lock lock(mutex_);
    news_.wait_for(lock, between_reports,
                   [&] { return failure_ || finished_.contains(census.soups); });
    while (const auto batch = finished_.extract(census.soups)) census.add(batch.mapped());
    lifespan_to_match = census.lifespan_to_match();
    room_.notify_all();
    if (failure_) std::rethrow_exception(failure_);
  }

  std::atomic<int64_t> lifespan_to_match;

 private:
  std::mutex mutex_;
  std::condition_variable_any room_;
  std::condition_variable news_;
  uint64_t next_;
  uint64_t end_;
  size_t threads_;
  std::map<uint64_t, Census> finished_;  // By their first soup.
  std::exception_ptr failure_;
};

// They are stopped all at once. Left to itself, each would go on until its turn to be joined.
struct Workers {
  std::vector<std::jthread> threads;

  ~Workers() {
    for (std::jthread& thread : threads) thread.request_stop();
  }
};

void work(Counter& counter, Dispatch& dispatch, const std::stop_token& stop) {
  uint64_t size = 1;
  for (SoupRange soups; (soups = dispatch.take(size, stop)).count > 0;) {
    const Instant start = clock_now();
    Census results = counter.count(soups, dispatch.lifespan_to_match, stop);
    if (stop.stop_requested()) return;
    dispatch.finish(soups.first, std::move(results));
    const double scale = std::clamp(batch_time / (clock_now() - start), 0.5, 2.0);
    size = std::clamp<uint64_t>(std::lround(size * scale), 1, most_soups_at_once);
  }
}

// A rule is judged on its first soups alone, so that the verdict is the same on every machine.
constexpr uint64_t soups_judged = 64;
constexpr size_t too_many_unsettled = 16;

void refuse_explosions(const Census& census) {
  if (!explodes(census)) return;
  throw Error(
      fmt::format("{} explodes: at least {} of its first {} soups do not settle, such as {}",
                  to_string(census.recipe.rule), too_many_unsettled, soups_judged,
                  census.recipe.seed(census.unsettled.soups.front())));
}

}  // namespace

bool explodes(const Census& census) {
  const std::vector<uint64_t>& soups = census.unsettled.soups;
  return soups.size() >= too_many_unsettled && soups[too_many_unsettled - 1] < soups_judged;
}

void extend(Census& census, uint64_t soups, const Crew& crew, const std::stop_token& stop,
            const std::function<void()>& on_progress) {
  refuse_explosions(census);
  if (census.soups >= soups) return;
  const int threads = static_cast<int>(std::min<uint64_t>(crew.threads, soups - census.soups));
  Dispatch dispatch(census, soups, threads);
  Glossary glossary;
  const Recipe recipe = census.recipe;
  Workers workers;
  for (int i = 0; i < threads; ++i) {
    workers.threads.emplace_back([&](const std::stop_token& dismissed) {
      try {
        Counter counter(recipe, crew.settlers, glossary);
        work(counter, dispatch, dismissed);
      } catch (...) {
        dispatch.fail(std::current_exception());
      }
    });
  }

  for (Instant next_report; census.soups < soups && !stop.stop_requested();) {
    dispatch.collect(census);
    refuse_explosions(census);
    if (clock_now() < next_report) continue;
    on_progress();
    next_report = clock_now() + between_reports;
  }
}

}  // namespace warplife::search
