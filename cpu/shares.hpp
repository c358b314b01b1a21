#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace warplife::cpu {

// Which thread takes which of some numbered tasks.
//
// Tasks with adjacent numbers touch adjacent memory. Handed out in order, they would run at the
// same moment on different cores, which would fight over the cache lines between them. So each
// thread has a run of its own, the same in every pass. One that finishes early takes from the far
// end of the longest run, so a thread that wakes late or runs slowly holds nobody up.
class Shares {
 public:
  explicit Shares(int threads) : runs_(threads) {}

  void deal(int64_t tasks) {
    const int64_t threads = std::ssize(runs_);
    for (int64_t thread = 0; thread < threads; ++thread) {
      runs_[thread] = {tasks * thread / threads, tasks * (thread + 1) / threads};
    }
  }

  // Some task must be left.
  int64_t take(int thread) {
    if (Run& own = runs_[thread]; own.length() > 0) return own.next++;
    return --std::ranges::max_element(runs_, {}, &Run::length)->end;
  }

 private:
  struct Run {
    int64_t next = 0;
    int64_t end = 0;

    int64_t length() const { return end - next; }
  };

  std::vector<Run> runs_;
};

}  // namespace warplife::cpu
