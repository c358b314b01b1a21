// From soups to objects, for one thread of a search.
#pragma once

#include <shared_mutex>
#include <stop_token>

#include "core/objects/separate.hpp"
#include "core/search/census.hpp"
#include "core/soups/settler.hpp"

namespace warplife::search {

// The objects in each cluster that a search's threads have met.
class Glossary {
 public:
  std::vector<std::string> apgcodes(const Cluster& cluster, objects::Separator& separator);

 private:
  std::shared_mutex mutex_;
  std::map<Cluster, std::vector<std::string>> known_;
};

class Counter {
 public:
  Counter(const Recipe& recipe, const std::vector<SettlerFactory>& settlers, Glossary& glossary);

  // Its longest lives leave out any that is shorter than `lifespan_to_match`. After a stop request
  // it is incomplete.
  Census count(SoupRange soups, int64_t lifespan_to_match, const std::stop_token& stop);

 private:
  void settle(size_t settler, SoupRange soups, Census& census, const std::stop_token& stop);
  void identify(uint64_t soup, Census& census, const std::stop_token& stop);
  void time_longest_lives(Census& census, const std::stop_token& stop);

  Recipe recipe_;
  std::vector<std::unique_ptr<Settler>> settlers_;
  Glossary& glossary_;
  objects::Separator separator_;
  // Of the batch under way. A contender's lifespan is only an upper bound.
  int64_t lifespan_to_match_ = 0;
  std::vector<LongLife> contenders_;
};

}  // namespace warplife::search
