// Running a search: threads take soups in batches, and their results are added in order.
#pragma once

#include <functional>
#include <stop_token>

#include "core/search/census.hpp"
#include "core/soups/settler.hpp"

namespace warplife::search {

// Who does the work.
struct Crew {
  // Each gets the soups that those before it gave up. `identify` gets the rest.
  std::vector<SettlerFactory> settlers;
  int threads = 1;
  bool on_gpu = false;
};

// Whether so many soups have not settled that there is no use in going on.
bool explodes(const Census& census);

// Goes on from `census` until it has that many soups, or until a stop request. `on_progress` is
// called on this thread, about ten times a second. Whatever is thrown, the census is whole, and can
// be resumed. Throws Error if the rule explodes.
void extend(Census& census, uint64_t soups, const Crew& crew, const std::stop_token& stop,
            const std::function<void()>& on_progress);

}  // namespace warplife::search
