// How often something came out of soups, and the first few that it came out of.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace warplife::search {

template <size_t kept>
struct SightingsOf {
  uint64_t count = 0;
  std::vector<uint64_t> soups;  // Ascending. Being the first, they do not depend on who ran which.

  void add(uint64_t soup) {
    ++count;
    note(soup);
  }

  void add(const SightingsOf& more) {
    count += more.count;
    for (const uint64_t soup : more.soups) note(soup);
  }

  bool operator==(const SightingsOf&) const = default;

 private:
  void note(uint64_t soup) {
    if (soups.size() == kept && soup >= soups.back()) return;
    const auto place = std::ranges::lower_bound(soups, soup);
    if (place == soups.end() || *place != soup) soups.insert(place, soup);
    if (soups.size() > kept) soups.pop_back();
  }
};

inline constexpr size_t seeds_an_object = 3;
using Sightings = SightingsOf<seeds_an_object>;

}  // namespace warplife::search
