// A store and the pattern in it, kept ready for more squares.
//
// Growing the table or collecting a store of gigabytes takes seconds, and a stop request must not
// wait for that. So it is done on another thread, which only reads the pattern's squares.
#pragma once

#include <future>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "core/base/clock.hpp"
#include "core/life/engine_counts.hpp"
#include "cpu/hashlife/collector.hpp"

namespace warplife::cpu::hashlife {

class Upkeep {
 public:
  // With no budget it takes its share of the free memory, and looks again at each collection.
  Upkeep(Leaves leaves, std::optional<uint64_t> budget, int threads);
  ~Upkeep() { quit_.request_stop(); }
  Upkeep(const Upkeep&) = delete;
  Upkeep& operator=(const Upkeep&) = delete;

  // These may be read at any time. Squares may be added, and the pattern set, only when `ready`.
  const std::shared_ptr<Store>& store() const { return store_; }
  tree::Square pattern;

  uint64_t budget() const { return budget_; }
  NodeCounts counts() const;  // All but the hits and misses.
  Workers& workers() { return workers_; }
  std::span<Reserve> reserves() { return reserves_; }

  void grow_table();
  // Every id but the pattern's is out of date afterwards. `spare` is as for `collect`.
  void start_collection(std::vector<Id> under_way, bool spare);

  enum class State { busy, ready, too_full };

  // Waits for what was started. It says too_full once, if a collection could not keep the work.
  State wait(Instant deadline, const std::stop_token& stop);

 private:
  bool finished(Instant deadline, const std::stop_token& stop) const;

  bool fixed_budget_;
  uint64_t budget_;
  uint64_t collections_ = 0;
  std::shared_ptr<Store> store_;  // Snapshots share it.
  std::vector<Reserve> reserves_;
  Workers workers_;
  std::stop_source quit_;
  std::future<Collected> job_;  // Last, so that it ends before what it uses goes.
};

// By every store of this process. A test of a tight budget can tell from it that it was tight.
uint64_t collections_so_far();

}  // namespace warplife::cpu::hashlife
