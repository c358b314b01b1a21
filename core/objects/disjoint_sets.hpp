#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace warplife::objects {

class DisjointSets {
 public:
  explicit DisjointSets(size_t size) : parents_(size), count_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  size_t count() const { return count_; }

  // The set's first member.
  size_t find(size_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(size_t a, size_t b) {
    a = find(a);
    b = find(b);
    if (a == b) return;
    parents_[std::max(a, b)] = std::min(a, b);
    --count_;
  }

  // Each member's set, numbered from 0 in order of appearance.
  std::vector<int> labels() {
    std::vector<int> labels(parents_.size());
    int next = 0;
    for (size_t member = 0; member < labels.size(); ++member) {
      labels[member] = find(member) == member ? next++ : labels[find(member)];
    }
    return labels;
  }

 private:
  std::vector<size_t> parents_;
  size_t count_;
};

}  // namespace warplife::objects
