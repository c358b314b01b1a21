// What makes a walk over a tree cost by its distinct nodes.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

namespace warplife::tree {

// Keys are hashed by their bytes, so they must have no padding. Most look-ups are for a new key,
// which costs one cache miss here and several in std::unordered_map.
template <typename Key, typename Value>
class Memo {
 public:
  // `compute` may use this memo in turn.
  template <typename Compute>
  const Value& get(const Key& key, Compute compute) {
    const auto hash = static_cast<uint32_t>(
        std::hash<std::string_view>()({reinterpret_cast<const char*>(&key), sizeof key}));
    for (size_t at = hash; slot(at).entry != 0; ++at) {
      if (slot(at).hash != hash) continue;
      if (const auto& [known, value] = entries_[slot(at).entry - 1]; known == key) return value;
    }
    Value value = compute();
    if (entries_.size() >= slots_.size() / 4 * 3) grow();
    entries_.emplace_back(key, std::move(value));
    insert({hash, static_cast<uint32_t>(entries_.size())});
    return entries_.back().second;
  }

 private:
  struct Slot {
    uint32_t hash = 0;
    uint32_t entry = 0;  // Counted from 1, and 0 where the slot is free.
  };

  Slot& slot(size_t at) { return slots_[at & (slots_.size() - 1)]; }

  void insert(Slot added) {
    size_t at = added.hash;
    while (slot(at).entry != 0) ++at;
    slot(at) = added;
  }

  void grow() {
    for (const Slot old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (old.entry != 0) insert(old);
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(32);
  std::deque<std::pair<Key, Value>> entries_;
};

}  // namespace warplife::tree
