// Every square that has been seen, once each, with what is known of its future.
//
// One block of memory holds them: nodes from its start, and leaves from its end. A hash table finds
// a square by its content. Nothing is ever freed here; collector.hpp moves to a new store instead.
//
// Threads share it without locks, and even without compare-and-swap. Two that add the same square
// at the same moment get two ids for it, and one entry may overwrite another. Both only cost a
// little sharing, since no result depends on equal squares having equal ids.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <span>
#include <stop_token>

#include "core/base/pages.hpp"
#include "core/life/tree/nodes.hpp"
#include "cpu/hashlife/leaves.hpp"
#include "cpu/workers.hpp"

namespace warplife::cpu::hashlife {

using tree::Id;
using tree::Quad;

// A node's middle half, some generations on.
struct alignas(8) Memo {
  Id result = 0;
  uint16_t step = 0;  // Stands for those generations. 0 if nothing is known.
  bool busy = false;  // A thread is working it out.
  uint8_t uses = 0;
};

inline constexpr int most_uses = 15;

struct Node {
  Quad quad;
  std::atomic<Memo> memo;
};

struct Counts {
  uint32_t nodes = 0;
  uint32_t leaves = 0;

  uint64_t squares() const { return uint64_t{nodes} + leaves; }
};

// How a budget of bytes is divided. The table is let go before a collection, and what survives
// takes its place. For that moment the two stores take up to a fifth more than the budget.
struct Limits {
  uint64_t budget = 0;
  Leaves leaves = Leaves::bits;
  Counts mix{.nodes = 20, .leaves = 1};  // Leaves are larger than nodes, and so need fewer slots.

  uint64_t bytes_of(Counts counts) const {
    return counts.nodes * sizeof(Node) +
           counts.leaves * (leaves == Leaves::bits ? sizeof(BitLeaf) : sizeof(ByteLeaf));
  }
  uint64_t arena_bytes() const;
  uint64_t table_slots() const;

  // What survives a collection. Keeping more would leave too little room for new squares.
  uint64_t spare_bytes() const { return arena_bytes() / 2; }
  uint64_t needed_bytes() const {
    return arena_bytes() / 20 * 11;
  }  // For the pattern and its work.
};

// Ids that one thread has set aside for its new squares.
struct Reserve {
  Id next_node = 0;
  Id end_node = 0;
  Id next_leaf = 0;
  Id end_leaf = 0;

  uint64_t unused() const { return uint64_t{end_node - next_node} + (end_leaf - next_leaf); }
};

inline constexpr size_t most_lookups = 160;  // In one call.

// From the functions for edits. Nothing that was in the store has changed.
struct StoreFull : std::exception {};

class Store final : public tree::Builder {
 public:
  explicit Store(const Limits& limits);
  // That many squares are left for the caller to write, and then to index.
  Store(const Limits& limits, Counts counts);

  Node& node(Id id) const { return nodes_[id]; }
  // Leaf 0, like node 0, is the empty square.
  template <typename Leaf>
  Leaf& leaf(Id id) const {
    return *(reinterpret_cast<Leaf*>(arena_end_) - 1 - (id & ~tree::tile_flag));
  }
  const Limits& limits() const { return limits_; }

  // Find or add each square. False, with nothing done, if the store is full.
  bool join_all(std::span<const Quad> quads, Id* ids, Reserve& reserve);
  template <typename Leaf>
  bool add_all(std::span<const Leaf> leaves, Id* ids, Reserve& reserve);

  Counts counts() const { return counts_.load(std::memory_order_relaxed); }
  uint64_t slots() const { return slots_; }  // 0 while there is no table.
  const Reserve& own_reserve() const { return own_reserve_; }
  bool in_last_table() const { return last_table_; }
  uint64_t square_bytes() const { return limits_.bytes_of(counts()); }
  uint64_t bytes() const { return square_bytes() + slots_ * sizeof(uint64_t); }

  // No thread may add squares during these. After a stop request the store can only be read.
  bool table_can_grow() const;  // And that is what the store is short of.
  void grow_table(Workers& workers, const std::stop_token& stop);
  void drop_table();
  void index_all(Workers& workers, const std::stop_token& stop);

  // For edits and views, one at a time.
  Quad quad(Id id) const override { return node(id).quad; }
  tree::Tile tile(Id id) const override;
  float density(Id id) const override;
  Id join(const Quad& quad) override;
  Id add(const tree::Tile& tile) override;
  template <typename Leaf>
  Id add_leaf(const Leaf& leaf);
  uint32_t& colour_note(Id id) const;  // 0 at first. Only with leaves of bytes.

 private:
  using Slot = std::atomic<uint64_t>;  // 32 bits of hash above an id, or 0.

  uint64_t home(uint32_t hash) const { return hash * slots_ >> 32; }
  uint64_t note_index(Id id) const;
  bool set_aside(Counts more, Counts& first);
  void make_table(uint64_t slots);
  void enter(uint64_t entry);
  void make_room();
  Id likeliest(uint32_t hash) const;
  template <typename Matches, typename Make>
  Id find_or_add(uint32_t hash, Matches matches, Make make);

  Limits limits_;
  Pages arena_;
  Node* nodes_;
  std::byte* arena_end_;
  Pages table_pages_;
  Slot* table_ = nullptr;
  uint64_t slots_ = 0;
  uint64_t most_entries_ = 0;
  uint64_t most_bytes_ = 0;
  bool last_table_ = false;
  Pages densities_;  // Worked out when a view or a count asks.
  Pages colours_;
  Reserve own_reserve_;
  alignas(64) std::atomic<Counts> counts_;
};

}  // namespace warplife::cpu::hashlife
