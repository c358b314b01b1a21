#include "app/machine/searchers.hpp"

#include "core/base/error.hpp"
#include "core/life/engine_info.hpp"
#include "cpu/search/settler.hpp"
#include "gpu/gpu.hpp"

namespace warplife {

search::Crew search_crew(const search::Recipe& recipe, SearchDevice device, int threads,
                         uint64_t soups) {
  constexpr uint64_t quick_soups_a_thread = 4000;
  // A thread waits for its batch on the GPU, so it takes a few to keep the GPU busy.
  constexpr int least_gpu_threads = 4;
  constexpr int most_gpu_threads = 32;

  search::Crew crew{{cpu::settlers(recipe)}, EngineOptions{.threads = threads}.thread_count()};
  if (device == SearchDevice::cpu) return crew;
  if (device == SearchDevice::automatic &&
      (soups <= quick_soups_a_thread * crew.threads || gpu::search_unavailable(recipe.rule))) {
    return crew;
  }
  try {
    return {{gpu::settlers(recipe), crew.settlers.front()},
            std::clamp(crew.threads, least_gpu_threads, most_gpu_threads),
            true};
  } catch (const OutOfMemory&) {
    if (device == SearchDevice::gpu) throw;
    return crew;
  }
}

}  // namespace warplife
