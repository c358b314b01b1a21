#include "cpu/hashlife/upkeep.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "core/base/memory_budget.hpp"

namespace warplife::cpu::hashlife {
namespace {

constexpr uint64_t least_budget = uint64_t{1} << 20;

// Each thread sets some tens of kilobytes aside, which must be a small part of the store.
constexpr uint64_t least_budget_a_thread = least_budget / 2;

std::atomic<uint64_t> collections = 0;

}  // namespace

uint64_t collections_so_far() { return collections; }

Upkeep::Upkeep(Leaves leaves, std::optional<uint64_t> budget, int threads)
    : fixed_budget_(budget.has_value()),
      budget_(std::max(budget ? *budget : MemoryBudget::squares(0), least_budget)),
      store_(std::make_shared<Store>(Limits{budget_, leaves})),
      reserves_(std::min<uint64_t>(threads, budget_ / least_budget_a_thread)),
      workers_(static_cast<int>(reserves_.size())) {}

NodeCounts Upkeep::counts() const {
  uint64_t nodes = store_->counts().squares() - store_->own_reserve().unused();
  for (const Reserve& reserve : reserves_) nodes -= reserve.unused();
  // A job may be replacing the table.
  const uint64_t bytes = job_.valid() ? store_->square_bytes() : store_->bytes();
  return {.nodes = nodes, .collections = collections_, .bytes = bytes};
}

void Upkeep::grow_table() {
  job_ = std::async([this] {
    store_->grow_table(workers_, quit_.get_token());
    return Collected{};
  });
}

void Upkeep::start_collection(std::vector<Id> under_way, bool spare) {
  ++collections;
  ++collections_;
  if (!fixed_budget_) budget_ = std::max(budget_, MemoryBudget::squares(store_->bytes()));
  std::ranges::fill(reserves_, Reserve{});
  job_ = std::async([this, spare, root = pattern.id, work = std::move(under_way)] {
    const Limits limits{budget_, store_->limits().leaves, store_->counts()};
    return collect(*store_, limits, root, work, spare, workers_, quit_.get_token());
  });
}

bool Upkeep::finished(Instant deadline, const std::stop_token& stop) const {
  while (job_.wait_for(std::chrono::milliseconds(1)) == std::future_status::timeout) {
    if (stop.stop_requested() || clock_now() > deadline) return false;
  }
  return true;
}

Upkeep::State Upkeep::wait(Instant deadline, const std::stop_token& stop) {
  for (std::shared_ptr<Store> old;;) {
    if (job_.valid()) {
      if (!finished(deadline, stop)) return State::busy;
      if (Collected collected = job_.get(); collected.store) {
        old = std::exchange(store_, std::move(collected.store));
        pattern.id = collected.pattern;
        // With no table made, there is the most room to save the pattern.
        if (!collected.kept_work) return State::too_full;
      }
    }
    if (store_->slots() > 0) return State::ready;
    // The old store goes first, as the new table takes its place in the budget.
    job_ = std::async([this, doomed = std::move(old)]() mutable {
      doomed.reset();
      store_->index_all(workers_, quit_.get_token());
      return Collected{};
    });
  }
}

}  // namespace warplife::cpu::hashlife
