#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "cpu/shares.hpp"

namespace warplife::cpu {

// Threads that share out numbered tasks. The caller is one of them.
class Workers {
 public:
  explicit Workers(int threads);  // Throws OutOfMemory if the system refuses one.

  // Returns when task(0) to task(count - 1) have all returned, and rethrows if one threw.
  void run(int64_t count, const std::function<void(int64_t)>& task);

 private:
  void serve(int thread, const std::stop_token& stop);
  void take_tasks(int thread, std::unique_lock<std::mutex>& lock);
  template <typename Ready>
  void watch(std::unique_lock<std::mutex>& lock, Ready ready) const;

  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::condition_variable finished_;
  const std::function<void(int64_t)>* task_ = nullptr;
  std::exception_ptr failure_;
  // Changed only under the mutex, but atomic so that they can be watched without it.
  std::atomic<int64_t> untaken_ = 0;
  std::atomic<int64_t> unfinished_ = 0;
  Shares shares_;
  std::vector<std::jthread> threads_;  // Last, so that they are joined before the rest goes.
};

}  // namespace warplife::cpu
