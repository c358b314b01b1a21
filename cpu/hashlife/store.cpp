#include "cpu/hashlife/store.hpp"

#include <algorithm>
#include <cstring>

namespace warplife::cpu::hashlife {
namespace {

using tree::tile_flag;

constexpr Counts block{.nodes = 1024, .leaves = 128};  // What a thread sets aside at a time.
constexpr uint64_t first_slots = 1 << 18;
constexpr uint64_t growth = 4;
constexpr double fullest = 0.7;
constexpr uint64_t slots_a_task = 1 << 15;

// Each huge page that is partly used would be a large share of a smaller store.
constexpr uint64_t least_for_huge_pages = 4 * huge_page_bytes;

// The two halves of a 128-bit product, folded together.
uint64_t mix(uint64_t a, uint64_t b) {
  const auto product = static_cast<__uint128_t>(a) * b;
  return static_cast<uint64_t>(product >> 64) ^ static_cast<uint64_t>(product);
}

template <typename Square>
uint32_t hash_of(const Square& square) {
  constexpr uint64_t golden = 0x9E3779B97F4A7C15;
  std::array<uint64_t, sizeof(Square) / 8> words;
  std::memcpy(words.data(), &square, sizeof square);
  uint64_t sum = 0;
  for (size_t i = 0; i < words.size(); i += 2) {
    sum += mix(words[i] ^ golden * (2 * i + 1), words[i + 1] ^ golden * (2 * i + 3));
  }
  // The lowest bit tells leaves from nodes.
  return (sum * golden >> 32 & ~1U) | (std::is_same_v<Square, Quad> ? 0 : 1);
}

// These compile to a few vector instructions, where == would call memcmp.
template <typename Square>
bool same(const Square& a, const Square& b) {
  std::array<uint64_t, sizeof(Square) / 8> first;
  std::array<uint64_t, sizeof(Square) / 8> second;
  std::memcpy(first.data(), &a, sizeof a);
  std::memcpy(second.data(), &b, sizeof b);
  uint64_t difference = 0;
  for (size_t i = 0; i < first.size(); ++i) difference |= first[i] ^ second[i];
  return difference == 0;
}

uint64_t entry_for(uint32_t hash, Id id) { return uint64_t{hash} << 32 | id; }

// Calls visit(i) for each i below `count`, on every thread.
template <typename Visit>
void for_each(uint64_t count, uint64_t a_task, Workers& workers, const std::stop_token& stop,
              Visit visit) {
  workers.run(divide_up(count, a_task), [&](int64_t task) {
    if (stop.stop_requested()) return;
    const uint64_t end = std::min(count, (task + 1) * a_task);
    for (uint64_t i = task * a_task; i < end; ++i) visit(i);
  });
}

}  // namespace

uint64_t Limits::arena_bytes() const {
  return std::min<uint64_t>(budget / 100 * 77, uint64_t{tile_flag / 2} * sizeof(Node)) / 4096 *
         4096;
}

uint64_t Limits::table_slots() const {
  const double bytes_a_slot = fullest * static_cast<double>(bytes_of(mix)) / mix.squares();
  return std::min(budget / (bytes_a_slot + sizeof(uint64_t)), arena_bytes() / bytes_a_slot);
}

Store::Store(const Limits& limits, Counts counts)
    : limits_(limits),
      arena_(limits.arena_bytes(), limits.arena_bytes() >= least_for_huge_pages),
      nodes_(arena_.as<Node>()),
      arena_end_(arena_.as<std::byte>() + limits.arena_bytes()),
      densities_(limits.arena_bytes() / sizeof(Node) * sizeof(float), false),
      counts_(counts) {
  if (limits.leaves == Leaves::bytes) {
    colours_ = Pages(limits.arena_bytes() / sizeof(Node) * sizeof(uint32_t), false);
  }
}

Store::Store(const Limits& limits) : Store(limits, {1, 1}) { make_table(first_slots); }

// Probes grow long as a table fills, so only the last may pass a half.
void Store::make_table(uint64_t slots) {
  const auto needed = static_cast<uint64_t>(static_cast<double>(counts().squares()) / fullest);
  const uint64_t most = std::max(limits_.table_slots(), needed);
  const bool last = slots > most / 2;
  if (last) slots = most;
  table_pages_ = Pages((slots + 1) * sizeof(Slot), true);  // One more, which `likeliest` may read.
  table_ = table_pages_.as<Slot>();
  slots_ = slots;
  last_table_ = last;
  most_entries_ = static_cast<uint64_t>(static_cast<double>(slots) * (last ? fullest : 0.5));
  most_bytes_ = std::min(limits_.arena_bytes(), limits_.budget - slots * sizeof(Slot));
}

bool Store::set_aside(Counts more, Counts& first) {
  first = counts();
  Counts after;
  do {
    after = {first.nodes + more.nodes, first.leaves + more.leaves};
    if (limits_.bytes_of(after) > most_bytes_ || after.squares() > most_entries_) return false;
  } while (!counts_.compare_exchange_weak(first, after, std::memory_order_relaxed));
  return true;
}

// The square in a hash's own slot or the next that has that hash, or else the empty one. It takes
// no branch, as there is no telling which it will be.
[[gnu::always_inline]] inline Id Store::likeliest(uint32_t hash) const {
  const uint64_t first = table_[home(hash)].load(std::memory_order_acquire);
  const uint64_t second = table_[home(hash) + 1].load(std::memory_order_acquire);
  const auto if_same_hash = [hash](uint64_t entry) { return entry & -Id{entry >> 32 == hash}; };
  return std::max(if_same_hash(first), if_same_hash(second));
}

template <typename Matches, typename Make>
Id Store::find_or_add(uint32_t hash, Matches matches, Make make) {
  for (uint64_t slot = home(hash);; slot = slot + 1 == slots_ ? 0 : slot + 1) {
    const uint64_t entry = table_[slot].load(std::memory_order_acquire);
    if (entry == 0) {
      const Id id = make();
      table_[slot].store(entry_for(hash, id), std::memory_order_release);
      return id;
    }
    if (entry >> 32 == hash && matches(static_cast<Id>(entry))) return entry;
  }
}

// A look-up waits for memory twice: for the slot, then for the square that it names. So each step
// is taken for all the squares before the next, and the waits overlap.
bool Store::join_all(std::span<const Quad> quads, Id* ids, Reserve& reserve) {
  if (reserve.end_node - reserve.next_node < quads.size()) {
    Counts first;
    if (!set_aside({.nodes = block.nodes}, first)) return false;
    reserve.next_node = first.nodes;
    reserve.end_node = first.nodes + block.nodes;
  }
  std::array<uint32_t, most_lookups> hashes;
  for (size_t i = 0; i < quads.size(); ++i) {
    hashes[i] = hash_of(quads[i]);
    __builtin_prefetch(&table_[home(hashes[i])]);
  }
  for (size_t i = 0; i < quads.size(); ++i) {
    ids[i] = likeliest(hashes[i]);
    __builtin_prefetch(&node(ids[i]).quad);
    __builtin_prefetch(&node(ids[i]).memo);
  }
  for (size_t i = 0; i < quads.size(); ++i) {
    const auto matches = [&](Id id) { return same(node(id).quad, quads[i]); };
    if (matches(ids[i])) continue;
    ids[i] = find_or_add(hashes[i], matches, [&] {
      node(reserve.next_node).quad = quads[i];
      return reserve.next_node++;
    });
  }
  return true;
}

template <typename Leaf>
bool Store::add_all(std::span<const Leaf> leaves, Id* ids, Reserve& reserve) {
  if (reserve.end_leaf - reserve.next_leaf < leaves.size()) {
    Counts first;
    if (!set_aside({.leaves = block.leaves}, first)) return false;
    reserve.next_leaf = tile_flag + first.leaves;
    reserve.end_leaf = reserve.next_leaf + block.leaves;
  }
  std::array<uint32_t, most_lookups> hashes;
  for (size_t i = 0; i < leaves.size(); ++i) {
    hashes[i] = hash_of(leaves[i]);
    __builtin_prefetch(&table_[home(hashes[i])]);
  }
  for (size_t i = 0; i < leaves.size(); ++i) {
    ids[i] = likeliest(hashes[i]);
    prefetch(leaf<Leaf>(ids[i]));
  }
  for (size_t i = 0; i < leaves.size(); ++i) {
    const auto matches = [&](Id id) { return same(leaf<Leaf>(id), leaves[i]); };
    if (matches(ids[i])) continue;
    ids[i] = find_or_add(hashes[i], matches, [&] {
      leaf<Leaf>(reserve.next_leaf) = leaves[i];
      return reserve.next_leaf++;
    });
  }
  return true;
}

template bool Store::add_all(std::span<const BitLeaf>, Id*, Reserve&);
template bool Store::add_all(std::span<const ByteLeaf>, Id*, Reserve&);

void Store::enter(uint64_t entry) {
  uint64_t slot = home(entry >> 32);
  while (table_[slot].load(std::memory_order_relaxed) != 0)
    slot = slot + 1 == slots_ ? 0 : slot + 1;
  table_[slot].store(entry, std::memory_order_relaxed);
}

bool Store::table_can_grow() const {
  return !last_table_ && counts().squares() + block.nodes > most_entries_;
}

// Slots are in the order of their hashes, so both tables are passed through from start to end.
void Store::grow_table(Workers& workers, const std::stop_token& stop) {
  const Pages old = table_pages_;
  const uint64_t old_slots = slots_;
  make_table(slots_ * growth);
  for_each(old_slots, slots_a_task, workers, stop, [&](uint64_t slot) {
    if (const uint64_t entry = old.as<Slot>()[slot].load(std::memory_order_relaxed)) enter(entry);
  });
}

void Store::drop_table() {
  table_pages_ = {};
  table_ = nullptr;
  slots_ = 0;
}

void Store::index_all(Workers& workers, const std::stop_token& stop) {
  constexpr uint32_t together = 32;
  const bool was_full = square_bytes() > limits_.spare_bytes() / 4 * 3;
  make_table(was_full ? UINT64_MAX : std::max(first_slots, growth * counts().squares()));
  const auto index = [&](uint32_t count, auto entry_of) {
    for_each(divide_up(count - 1, together), slots_a_task / together, workers, stop,
             [&](uint64_t group) {
               const uint32_t first = 1 + group * together;
               std::array<uint64_t, together> all;
               const std::span entries(all.data(), std::min(together, count - first));
               for (size_t i = 0; i < entries.size(); ++i) {
                 entries[i] = entry_of(first + i);
                 __builtin_prefetch(&table_[home(entries[i] >> 32)], 1);
               }
               for (const uint64_t entry : entries) {
                 if (entry != 0) enter(entry);
               }
             });
  };
  // After a collection that failed, ids that were set aside and never used are still empty.
  const auto unless_empty = []<typename Square>(const Square& square, Id id) -> uint64_t {
    return same(square, Square{}) ? 0 : entry_for(hash_of(square), id);
  };
  index(counts().nodes, [&](Id id) { return unless_empty(node(id).quad, id); });
  with_type_of(limits_.leaves, [&]<typename Leaf>(std::type_identity<Leaf>) {
    index(counts().leaves, [&](Id id) { return unless_empty(leaf<Leaf>(id), tile_flag + id); });
  });
}

tree::Tile Store::tile(Id id) const {
  return limits_.leaves == Leaves::bits ? leaf<BitLeaf>(id).tile() : leaf<ByteLeaf>(id).tile();
}

// As in the arena, nodes count from the start and leaves from the end.
uint64_t Store::note_index(Id id) const {
  return tree::is_tile(id) ? limits_.arena_bytes() / sizeof(Node) - (id - tile_flag) : id;
}

uint32_t& Store::colour_note(Id id) const { return colours_.as<uint32_t>()[note_index(id)]; }

float Store::density(Id id) const {
  if (id == 0) return 0;
  float& known = densities_.as<float>()[note_index(id)];
  if (known != 0) return known;
  if (!tree::is_tile(id)) return known = density_of(*this, quad(id));
  return known = limits_.leaves == Leaves::bits ? leaf<BitLeaf>(id).density()
                                                : leaf<ByteLeaf>(id).density();
}

void Store::make_room() {
  if (!table_can_grow()) throw StoreFull();
  Workers alone(1);
  grow_table(alone, {});
}

Id Store::join(const Quad& quad) {
  Id id = 0;
  while (!join_all({&quad, 1}, &id, own_reserve_)) make_room();
  return id;
}

template <typename Leaf>
Id Store::add_leaf(const Leaf& leaf) {
  Id id = 0;
  while (!add_all<Leaf>({&leaf, 1}, &id, own_reserve_)) make_room();
  return id;
}

template Id Store::add_leaf(const ByteLeaf&);

Id Store::add(const tree::Tile& tile) {
  return limits_.leaves == Leaves::bits ? add_leaf(BitLeaf::from(tile))
                                        : add_leaf(ByteLeaf::from(tile));
}

}  // namespace warplife::cpu::hashlife
