#include "core/search/counter.hpp"

#include <bit>
#include <mutex>

#include "core/objects/identify.hpp"

namespace warplife::search {
namespace {

// A soup that passes any of these is unsettled. docs/search.md gives them too.
constexpr objects::Budget budget{.generations = 200'000, .population = 15'000, .work = 8'000'000};

objects::Identity identity_of(const Recipe& recipe, uint64_t soup, bool with_lifespan,
                              const std::stop_token& stop) {
  return objects::identify(
      {.cells = Cells(soup_cells(recipe, soup)), .rule = recipe.rule},
      {.budget = budget, .lifespan = with_lifespan, .sightings = false, .stop = stop});
}

Bitmap bitmap_of(const Cluster& cluster) {
  Bitmap cells(
      {static_cast<int64_t>(std::bit_width(std::ranges::max(cluster))), std::ssize(cluster)});
  std::ranges::copy(cluster, cells.words().begin());
  return cells;
}

}  // namespace

std::vector<std::string> Glossary::apgcodes(const Cluster& cluster, objects::Separator& separator) {
  {
    const std::shared_lock reading(mutex_);
    if (const auto entry = known_.find(cluster); entry != known_.end()) return entry->second;
  }
  // A settler has seen it repeat.
  std::vector<std::string> codes = separator.apgcodes(bitmap_of(cluster)).value();
  const std::scoped_lock writing(mutex_);
  // Most clusters never come again, and the common ones are soon back.
  constexpr size_t most_known = 50'000;
  if (known_.size() == most_known) known_.clear();
  known_.emplace(cluster, codes);
  return codes;
}

Counter::Counter(const Recipe& recipe, const std::vector<SettlerFactory>& settlers,
                 Glossary& glossary)
    : recipe_(recipe), glossary_(glossary), separator_(recipe.rule) {
  for (const SettlerFactory& make : settlers) settlers_.push_back(make());
}

Census Counter::count(SoupRange soups, int64_t lifespan_to_match, const std::stop_token& stop) {
  lifespan_to_match_ = lifespan_to_match;
  contenders_.clear();
  Census census{.recipe = recipe_, .soups = soups.count};
  settle(0, soups, census, stop);
  time_longest_lives(census, stop);
  return census;
}

void Counter::settle(size_t settler, SoupRange soups, Census& census, const std::stop_token& stop) {
  const Harvest harvest = settlers_[settler]->settle(soups);
  for (const auto& [cluster, sightings] : harvest.clusters) {
    for (const std::string& apgcode : glossary_.apgcodes(cluster, separator_)) {
      census.objects[apgcode].add(sightings);
    }
  }
  for (uint64_t i = 0; i < soups.count && !stop.stop_requested(); ++i) {
    const uint64_t soup = soups.first + i;
    const int settled_by = harvest.settled_by[i];
    if (settled_by != given_up) {
      if (settled_by >= lifespan_to_match_) contenders_.push_back({soup, settled_by});
    } else if (settler + 1 < settlers_.size()) {
      settle(settler + 1, {soup, 1}, census, stop);
    } else {
      identify(soup, census, stop);
    }
  }
}

void Counter::identify(uint64_t soup, Census& census, const std::stop_token& stop) {
  using enum objects::Kind;
  const objects::Identity identity = identity_of(recipe_, soup, false, stop);
  if (identity.kind == gun || identity.kind == puffer) return census.growing.add(soup);
  const auto named = [](const objects::Tally& tally) { return tally.object.apgcode.has_value(); };
  if (identity.kind == unknown || !std::ranges::all_of(identity.objects, named)) {
    return census.unsettled.add(soup);
  }
  for (const objects::Tally& tally : identity.objects) {
    census.objects[*tally.object.apgcode].add(
        Sightings{static_cast<uint64_t>(tally.count), {soup}});
  }
  if (identity.generations >= lifespan_to_match_)
    contenders_.push_back({soup, identity.generations});
}

// An exact lifespan costs as much as many soups, so those that cannot be kept are never worked out.
void Counter::time_longest_lives(Census& census, const std::stop_token& stop) {
  std::ranges::sort(contenders_, std::greater(), &LongLife::lifespan);
  for (const auto [soup, at_most] : contenders_) {
    if (at_most < census.lifespan_to_match() || stop.stop_requested()) return;
    const objects::Identity identity = identity_of(recipe_, soup, true, stop);
    if (identity.kind == objects::Kind::unknown) continue;
    census.add(LongLife{soup, to_int64(identity.settled_at.value_or(0))});
  }
}

}  // namespace warplife::search
