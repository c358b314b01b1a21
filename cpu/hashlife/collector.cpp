#include "cpu/hashlife/collector.hpp"

#include <algorithm>
#include <bit>

#include "core/base/bits.hpp"

namespace warplife::cpu::hashlife {
namespace {

using tree::tile_flag;

// A bit for each square of one kind. A survivor's new index is the count of those before it.
class Marks {
 public:
  explicit Marks(uint32_t count) : words_(divide_up(count, 64)) { add(0); }

  bool has(uint32_t index) const { return (words_[index / 64] >> (index % 64) & 1) != 0; }
  void add(uint32_t index) { words_[index / 64] |= uint64_t{1} << (index % 64); }

  void number() {
    uint32_t count = 0;
    before_.reserve(words_.size());
    for (const uint64_t word : words_) {
      before_.push_back(count);
      count += std::popcount(word);
    }
  }

  uint32_t renumbered(uint32_t index) const {
    return before_[index / 64] + std::popcount(words_[index / 64] & low_bits<uint64_t>(index % 64));
  }

  // Calls move(index, new index) for each survivor, on every thread.
  template <typename Move>
  void for_each(Workers& workers, const std::stop_token& stop, Move move) const {
    constexpr int64_t words_a_task = 1024;
    workers.run(divide_up(std::ssize(words_), words_a_task), [&](int64_t task) {
      const int64_t end = std::min(std::ssize(words_), (task + 1) * words_a_task);
      for (int64_t word = task * words_a_task; word < end && !stop.stop_requested(); ++word) {
        uint32_t to = before_[word];
        for (uint64_t left = words_[word]; left != 0; left &= left - 1) {
          move(static_cast<uint32_t>(64 * word + std::countr_zero(left)), to++);
        }
      }
    });
  }

 private:
  std::vector<uint64_t> words_;
  std::vector<uint32_t> before_;
};

class Survivors {
 public:
  Survivors(const Store& store, const std::stop_token& stop)
      : store_(store), stop_(stop), nodes_(store.counts().nodes), leaves_(store.counts().leaves) {}

  // Keeps a square and all within it. False once there is no more room.
  bool keep(Id id) {
    if (has(id)) return true;
    if (tree::is_tile(id)) {
      leaves_.add(id - tile_flag);
      ++counts_.leaves;
      return true;
    }
    const Quad& quad = store_.node(id).quad;
    for (const Id child : quad) {
      if (!tree::is_tile(child)) __builtin_prefetch(&store_.node(child));
    }
    for (const Id child : quad) {
      if (!keep(child)) return false;
    }
    nodes_.add(id);
    ++counts_.nodes;
    return within_limit();
  }

  bool keep_with_result(Id id) { return keep(id) && keep(memo_of(id).result); }

  void limit_to(uint64_t bytes) { room_ = bytes; }
  bool within_limit() const {
    return store_.limits().bytes_of(counts_) < room_ && !stop_.stop_requested();
  }

  void keep_the_most_used() {
    for (const int least_uses : {most_uses - 4, most_uses / 2 - 1, 3, 1, 0}) {
      for (Id id = store_.counts().nodes - 1; id > 0; --id) {
        const Memo memo = memo_of(id);
        if (memo.step != 0 && memo.uses >= least_uses && !keep_with_result(id)) return;
      }
    }
  }

  std::unique_ptr<Store> move(const Limits& limits, Workers& workers) {
    nodes_.number();
    leaves_.number();
    auto fresh = std::make_unique<Store>(limits, counts_);
    nodes_.for_each(workers, stop_, [&](Id from, Id to) {
      Node& node = fresh->node(to);
      std::ranges::transform(store_.node(from).quad, node.quad.begin(),
                             [&](Id child) { return renumbered(child); });
      const Memo memo = memo_of(from);
      if (!has(memo.result)) return;
      // Uses fade, or what was once popular would stay for ever.
      const auto uses = static_cast<uint8_t>(memo.uses * 3 / 4);
      node.memo.store({renumbered(memo.result), memo.step, false, uses}, std::memory_order_relaxed);
    });
    with_type_of(limits.leaves, [&]<typename Leaf>(std::type_identity<Leaf>) {
      leaves_.for_each(workers, stop_,
                       [&](Id from, Id to) { fresh->leaf<Leaf>(to) = store_.leaf<Leaf>(from); });
    });
    return fresh;
  }

  Id renumbered(Id id) const {
    return tree::is_tile(id) ? tile_flag + leaves_.renumbered(id - tile_flag)
                             : nodes_.renumbered(id);
  }

 private:
  bool has(Id id) const { return tree::is_tile(id) ? leaves_.has(id - tile_flag) : nodes_.has(id); }
  Memo memo_of(Id id) const { return store_.node(id).memo.load(std::memory_order_relaxed); }

  const Store& store_;
  const std::stop_token& stop_;
  Marks nodes_;
  Marks leaves_;
  Counts counts_{1, 1};
  uint64_t room_ = UINT64_MAX;
};

}  // namespace

Collected collect(Store& old, const Limits& limits, Id pattern, const std::vector<Id>& under_way,
                  bool spare, Workers& workers, const std::stop_token& stop) {
  old.drop_table();
  Survivors survivors(old, stop);
  survivors.keep(pattern);
  survivors.limit_to(limits.needed_bytes());
  const bool kept_work = survivors.within_limit() && std::ranges::all_of(under_way, [&](Id id) {
                           return survivors.keep_with_result(id);
                         });
  if (spare && kept_work) {
    survivors.limit_to(limits.spare_bytes());
    survivors.keep_the_most_used();
  }
  std::unique_ptr<Store> fresh = survivors.move(limits, workers);
  return {std::move(fresh), survivors.renumbered(pattern), kept_work};
}

}  // namespace warplife::cpu::hashlife
