// Work on a thread of its own, so that the simulation thread never waits for it.
#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <optional>
#include <thread>
#include <utility>

namespace warplife {

using Poke = std::function<void()>;  // Wakes the simulation thread.

// Destroying a job stops it, and waits for that.
template <typename Result>
class Job {
 public:
  template <typename Work>
  Job(Poke poke, Work work)
      : thread_([this, poke = std::move(poke),
                 work = std::move(work)](const std::stop_token& stop) mutable {
          try {
            result_ = work(stop);
          } catch (...) {
            failure_ = std::current_exception();
          }
          done_ = true;
          poke();
        }) {}

  bool done() const { return done_; }
  void stop() { thread_.request_stop(); }
  bool stopped() const { return thread_.get_stop_token().stop_requested(); }

  // Ends the job, and returns its result or throws what it threw.
  friend Result finish(std::optional<Job>& job) {
    job->thread_.join();
    Result result = std::move(job->result_);
    const std::exception_ptr failure = job->failure_;
    job.reset();
    if (failure) std::rethrow_exception(failure);
    return result;
  }

 private:
  Result result_{};
  std::exception_ptr failure_;
  std::atomic<bool> done_ = false;
  std::jthread thread_;  // Last, so that it starts after the rest and ends before it.
};

}  // namespace warplife
