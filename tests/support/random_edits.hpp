// Seeded boards and edits, the same with every standard library.
#pragma once

#include <random>

#include "core/history/edit.hpp"

namespace warplife {

class Dice {
 public:
  explicit Dice(uint64_t seed) : random_(seed) {}

  int64_t between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(random_() % (high - low + 1));
  }
  bool one_in(int64_t odds) { return between(1, odds) == 1; }

  template <typename Range>
  const auto& pick(const Range& range) {
    return range[between(0, std::ssize(range) - 1)];
  }

  Size size(int64_t longest) { return {between(1, longest), between(1, longest)}; }
  Soup soup() { return {static_cast<double>(between(0, 10)) / 16, random_()}; }

  // Around the origin, and often partly off a small board.
  Point point() { return {between(-40, 25), between(-40, 25)}; }
  Rect area() { return Rect{point().x, point().y, between(1, 50), between(1, 50)}; }
  Cells patch(const Rule& rule = {});
  Edit edit(const Place& around = {}, const Rule& rule = {});

 private:
  std::mt19937_64 random_;
};

}  // namespace warplife
