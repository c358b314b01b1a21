// Work on a thread of its own, so that the simulation thread never waits for it.
#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

namespace warplife {

using Poke = std::function<void()>;  // Wakes the simulation thread.

// Those that are owned, and those that were abandoned and are still at work.
inline std::atomic<int> jobs_alive = 0;

// Destroying a job stops it, and waits for that.
template <typename Result>
class Job {
 public:
  template <typename Work>
  Job(Poke poke, Work work)
      : shared_(std::make_shared<Shared>(std::move(poke))),
        thread_([shared = shared_, work = std::move(work)](const std::stop_token& stop) mutable {
          try {
            shared->result = work(stop);
          } catch (...) {
            shared->failure = std::current_exception();
          }
          shared->done = true;
          const std::scoped_lock lock(shared->poke_mutex);
          shared->poke();
        }) {}

  bool done() const { return shared_->done; }
  void stop() { thread_.request_stop(); }

  // Ends the job, and returns its result or throws what it threw.
  friend Result finish(std::optional<Job>& job) {
    job->thread_.join();
    const std::shared_ptr<Shared> shared = job->shared_;
    job.reset();
    if (shared->failure) std::rethrow_exception(shared->failure);
    return std::move(shared->result);
  }

  // Ends the job without waiting, for work that may be stuck in a system call. Such work must own
  // all that it uses.
  friend void abandon(std::optional<Job>& job) {
    if (!job) return;
    {
      const std::scoped_lock lock(job->shared_->poke_mutex);
      job->shared_->poke = [] {};
    }
    job->thread_.request_stop();
    job->thread_.detach();
    job.reset();
  }

 private:
  struct Shared {
    explicit Shared(Poke when_done) : poke(std::move(when_done)) { ++jobs_alive; }
    ~Shared() { --jobs_alive; }

    std::mutex poke_mutex;
    Poke poke;
    Result result{};
    std::exception_ptr failure;
    std::atomic<bool> done = false;
  };

  std::shared_ptr<Shared> shared_;
  std::jthread thread_;
};

}  // namespace warplife
