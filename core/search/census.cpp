#include "core/search/census.hpp"

#include <algorithm>

#include "core/objects/names.hpp"

namespace warplife::search {

void Census::add(const Census& more) {
  soups += more.soups;
  for (const auto& [apgcode, sightings] : more.objects) objects[apgcode].add(sightings);
  growing.add(more.growing);
  unsettled.add(more.unsettled);
  for (const LongLife life : more.longest_lived) add(life);
}

void Census::add(LongLife life) {
  const auto rank = [](LongLife one) { return std::pair(-one.lifespan, one.soup); };
  longest_lived.insert(std::ranges::upper_bound(longest_lived, rank(life), {}, rank), life);
  if (longest_lived.size() > long_lives_kept) longest_lived.pop_back();
}

int64_t Census::lifespan_to_match() const {
  return longest_lived.size() < long_lives_kept ? 0 : longest_lived.back().lifespan;
}

std::vector<Find> commonest_first(const Census& census) {
  std::vector<Find> finds;
  finds.reserve(census.objects.size());
  for (const auto& [apgcode, sightings] : census.objects) {
    finds.push_back(
        {apgcode, objects::name_of(apgcode, census.recipe.rule).value_or(""), sightings});
  }
  std::ranges::stable_sort(finds, std::greater(),
                           [](const Find& find) { return find.sightings.count; });
  return finds;
}

}  // namespace warplife::search
