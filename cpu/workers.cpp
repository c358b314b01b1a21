#include "cpu/workers.hpp"

#include <fmt/format.h>

#include <chrono>
#include <system_error>
#include <utility>

#include "core/base/clock.hpp"
#include "core/base/error.hpp"

namespace warplife::cpu {

// Passes follow each other closely, and waking a sleeping core takes a good part of one. So before
// it sleeps, a thread watches for the last tasks to end, and for a moment after.
template <typename Ready>
void Workers::watch(std::unique_lock<std::mutex>& lock, Ready ready) const {
  using namespace std::chrono_literals;
  if (ready()) return;
  lock.unlock();
  Instant now = clock_now();
  const Instant latest = now + 2ms;
  Instant last_busy = now;
  while (!(ready() && lock.try_lock())) {
    now = clock_now();
    if (unfinished_ > 0) last_busy = now;
    if (now > latest || now > last_busy + 200us) return lock.lock();
    std::this_thread::yield();
  }
}

Workers::Workers(int threads) : shares_(threads) {
  for (int helper = 1; helper < threads; ++helper) {
    try {
      threads_.emplace_back([this, helper](const std::stop_token& stop) { serve(helper, stop); });
    } catch (const std::system_error&) {
      throw OutOfMemory(
          fmt::format("the limits on memory and processes leave room for {} of {} threads; ask for "
                      "fewer with --threads",
                      helper, threads));
    }
  }
}

void Workers::run(int64_t count, const std::function<void(int64_t)>& task) {
  std::unique_lock lock(mutex_);
  task_ = &task;
  shares_.deal(count);
  unfinished_ = untaken_ = count;
  if (count > 1) posted_.notify_all();
  take_tasks(0, lock);
  const auto all_done = [this] { return unfinished_ == 0; };
  watch(lock, all_done);
  finished_.wait(lock, all_done);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Workers::serve(int thread, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const auto has_work = [this] { return untaken_ > 0; };
  while (posted_.wait(lock, stop, has_work)) {
    take_tasks(thread, lock);
    watch(lock, has_work);
  }
}

void Workers::take_tasks(int thread, std::unique_lock<std::mutex>& lock) {
  while (untaken_ > 0) {
    const int64_t index = shares_.take(thread);
    --untaken_;
    std::exception_ptr failure;
    lock.unlock();
    try {
      (*task_)(index);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (failure) failure_ = failure;
    if (--unfinished_ == 0) finished_.notify_one();
  }
}

}  // namespace warplife::cpu
