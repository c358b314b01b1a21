#pragma once

#include "app/options/options.hpp"

namespace warplife {

void search_soups(const SearchOptions& options);

}  // namespace warplife
