// How threads share the recursion. A thread with more nodes to work out than it takes at once
// offers the rest, and one that has to wait anyway takes some.
#pragma once

#include <algorithm>
#include <atomic>
#include <climits>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

#include "core/life/tree/nodes.hpp"

namespace warplife::cpu::hashlife {

// Waits here last microseconds, and waking a sleeping thread takes longer.
class Spinner {
 public:
  void wait() {
    if (++spins_ % 256 == 0) return std::this_thread::yield();
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
  }

 private:
  unsigned spins_ = 0;
};

// Lists are taken in equal parts of up to this many. Smaller parts would keep more threads busy,
// but each would then wait for memory on fewer look-ups at once.
inline constexpr int64_t largest_part = 12;

// One thread's offers: a list for each of some levels of its recursion, the highest first.
class alignas(64) Offers {
 public:
  // So that the recursion never allocates: a failure there would leave nodes claimed for ever.
  void reserve(int levels) { lists_.reserve(levels); }

  // The owner's side. It takes from its newest list, which is closed once it has none left.
  void open(std::span<const tree::Id> nodes, int level) {
    const std::scoped_lock lock(*this);
    const int64_t count = std::ssize(nodes);
    lists_.push_back({nodes, level, divide_up(count, divide_up(count, largest_part))});
    advertise();
  }

  std::span<const tree::Id> take_own() {
    const std::scoped_lock lock(*this);
    const std::span<const tree::Id> taken = take(lists_.back());
    if (taken.empty()) lists_.pop_back();
    advertise();
    return taken;
  }

  // Copies a part of the highest list below `ceiling`, and returns its level, or 0.
  int steal(int ceiling, std::span<tree::Id>& room) {
    if (lowest_.load(std::memory_order_relaxed) >= ceiling || !try_lock()) return 0;
    const std::scoped_lock lock(std::adopt_lock, *this);
    for (List& list : lists_) {
      if (list.level >= ceiling || list.nodes.empty()) continue;
      const auto taken = take(list);
      room = room.first(taken.size());
      std::ranges::copy(taken, room.begin());
      advertise();
      return list.level;
    }
    return 0;
  }

  bool try_lock() { return !locked_.exchange(true, std::memory_order_acquire); }
  void unlock() { locked_.store(false, std::memory_order_release); }
  void lock() {
    for (Spinner spinner; !try_lock();) spinner.wait();
  }

 private:
  struct List {
    std::span<const tree::Id> nodes;
    int level;
    int64_t part;
  };

  static std::span<const tree::Id> take(List& list) {
    const auto taken = list.nodes.first(std::min(list.part, std::ssize(list.nodes)));
    list.nodes = list.nodes.subspan(taken.size());
    return taken;
  }

  void advertise() {
    const auto last = std::find_if(lists_.rbegin(), lists_.rend(),
                                   [](const List& list) { return !list.nodes.empty(); });
    const int level = last == lists_.rend() ? INT_MAX : last->level;
    if (lowest_.load(std::memory_order_relaxed) != level) {
      lowest_.store(level, std::memory_order_relaxed);
    }
  }

  std::atomic<bool> locked_ = false;
  std::vector<List> lists_;
  // Idle threads watch this, so it has a cache line to itself.
  alignas(64) std::atomic<int> lowest_ = INT_MAX;
};

}  // namespace warplife::cpu::hashlife
