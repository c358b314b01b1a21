#include "cpu/workers.hpp"

#include <chrono>
#include <utility>

namespace warplife::cpu {
namespace {

// Passes follow each other closely, and waking a sleeping core takes a good part of one. So a
// thread watches for a moment before it sleeps.
template <typename Ready>
void watch_briefly(std::unique_lock<std::mutex>& lock, Ready ready) {
  if (ready()) return;
  lock.unlock();
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
  while (!(ready() && lock.try_lock())) {
    if (std::chrono::steady_clock::now() > deadline) return lock.lock();
    std::this_thread::yield();
  }
}

}  // namespace

Workers::Workers(int threads) {
  for (int helper = 1; helper < threads; ++helper) {
    threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
  }
}

void Workers::run(int64_t count, const std::function<void(int64_t)>& task) {
  std::unique_lock lock(mutex_);
  task_ = &task;
  unfinished_ = untaken_ = count_ = count;
  if (count > 1) posted_.notify_all();
  take_tasks(lock);
  const auto all_done = [this] { return unfinished_ == 0; };
  watch_briefly(lock, all_done);
  finished_.wait(lock, all_done);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Workers::serve(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const auto has_work = [this] { return untaken_ > 0; };
  while (posted_.wait(lock, stop, has_work)) {
    take_tasks(lock);
    watch_briefly(lock, has_work);
  }
}

void Workers::take_tasks(std::unique_lock<std::mutex>& lock) {
  while (untaken_ > 0) {
    const int64_t index = count_ - untaken_--;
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
