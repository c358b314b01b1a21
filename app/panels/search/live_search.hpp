// A soup search on threads of its own, for the window's thread to start, pause and look at.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "core/base/job.hpp"
#include "core/search/search.hpp"

namespace warplife::panels {

// It never changes, so showing it needs no lock.
struct Findings {
  search::Census census;
  std::vector<search::Find> rarest_first;
  double soups_per_second = 0;  // Since it was last started. 0 until that is known.
};

class LiveSearch {
 public:
  enum class State { idle, running, pausing, paused };

  // Called on the search's thread, as it may start CUDA.
  using Hire = std::function<search::Crew(const search::Recipe&)>;

  // `wake` is called from that thread whenever `collect` has something new.
  explicit LiveSearch(Poke wake) : wake_(std::move(wake)) {}

  // Only one is run at a time, so for a moment after a pause or a reset these two do nothing.
  void start(const search::Recipe& recipe, Hire hire);
  void resume(Hire hire);
  // Neither waits for the threads.
  void pause();
  void reset();

  void collect();

  State state() const;
  const std::shared_ptr<const Findings>& findings() const { return findings_; }  // Null if idle.
  const std::optional<std::string>& failure() const { return failure_; }         // That paused it.

 private:
  struct Post {
    std::mutex mutex;
    std::shared_ptr<const Findings> latest;
  };

  Poke wake_;
  std::shared_ptr<const Findings> findings_;
  std::optional<std::string> failure_;
  bool stopping_ = false;
  std::shared_ptr<Post> post_;  // Null once the job's results are not wanted.
  std::optional<Job<std::optional<std::string>>> job_;
};

}  // namespace warplife::panels
