// What makes a walk over a tree cost by its distinct nodes.
#pragma once

#include <functional>
#include <memory_resource>
#include <string_view>
#include <unordered_map>

namespace warplife::tree {

// Keys are hashed by their bytes, so they must have no padding.
template <typename Key, typename Value>
class Memo {
 public:
  // `compute` may use this memo in turn.
  template <typename Compute>
  const Value& get(const Key& key, Compute compute) {
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    return known_.emplace(key, compute()).first->second;
  }

 private:
  struct Hash {
    size_t operator()(const Key& key) const noexcept {
      return std::hash<std::string_view>()({reinterpret_cast<const char*>(&key), sizeof key});
    }
  };

  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::unordered_map<Key, Value, Hash> known_{&memory_};
};

}  // namespace warplife::tree
