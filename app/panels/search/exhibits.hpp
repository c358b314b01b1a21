// What the gallery shows of a search's findings: an object, or a remarkable soup.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/panels/search/live_search.hpp"
#include "core/life/pattern.hpp"

namespace warplife::panels {

enum class Wing { objects, long_lived, endless };

struct Exhibit {
  std::string apgcode;          // Empty for a soup.
  std::vector<uint64_t> soups;  // The first that made the object, or the soup itself.
  std::string title;
  std::string caption;  // A count, or what is remarkable.
  std::string about;

  std::string key() const { return apgcode.empty() ? std::to_string(soups.front()) : apgcode; }
};

// There may be many thousands, so each is made only when it is in view.
size_t exhibits_in(const Findings& findings, Wing wing);
Exhibit exhibit_at(const Findings& findings, Wing wing, size_t index);

// The same one in later findings, with its count as it is there.
Exhibit brought_up_to_date(const Exhibit& exhibit, const Findings& findings);

Pattern soup_pattern(const search::Recipe& recipe, uint64_t soup);

// The object, or its first soup if it is so large that its apgcode does not hold its cells.
Pattern pattern_of(const Exhibit& exhibit, const search::Recipe& recipe);

}  // namespace warplife::panels
