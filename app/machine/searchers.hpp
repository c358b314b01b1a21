// Which processors a search runs on.
#pragma once

#include "core/search/search.hpp"

namespace warplife {

enum class SearchDevice { automatic, cpu, gpu };

// `threads` as EngineOptions has it. The automatic choice is the GPU, if it can be used and `soups`
// would take the CPU longer than CUDA takes to start. So this may take a second or two.
// Throws Error if the GPU is asked for and cannot be used.
search::Crew search_crew(const search::Recipe& recipe, SearchDevice device, int threads,
                         uint64_t soups);

}  // namespace warplife
