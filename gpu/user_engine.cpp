#include "gpu/user_engine.hpp"

#include <numeric>

#include "gpu/files.hpp"
#include "gpu/gpu.hpp"
#include "gpu/kernels/user_launch.hpp"
#include "gpu/nvrtc.hpp"
#include "gpu/step_engine.hpp"

namespace warplife::gpu {
namespace {

template <typename Element>
void launch_step(const Kernel& kernel, const Launch& launch, const Step& step) {
  UserLaunch<Element> life{.width = step.from.width,
                           .height = step.from.height,
                           .cells = reinterpret_cast<const Element*>(step.from.data),
                           .next = reinterpret_cast<Element*>(step.to.data),
                           .pitch = step.from.pitch / int64_t{sizeof(Element)},
                           .generations = step.generations,
                           .edges_ = step.from.edges,
                           .outside_ = step.from.edges == Edges::dead ? 0 : ~0U,
                           .left_ = step.area.left,
                           .top_ = step.area.top,
                           .rule_ = step.rule.by_count};
  for (size_t bit = 0; bit < std::size(life.outcomes_); ++bit) {
    life.outcomes_[bit] = -(life.rule_ >> bit & 1);
  }
  kernel.launch(launch, &life);
}

// A load is of 1, 2 or 4 aligned words, or of a single byte.
Division division_of(const LaunchShape& shape) {
  const int word_cells = 32 / shape.cell_bits;
  const int aligned = std::gcd(shape.cells.x, 4 * word_cells);
  const int narrowest = shape.cell_bits == 1 ? word_cells : 1;
  return {.cells = {shape.cells.x, shape.cells.y},
          .load_cells = aligned >= word_cells ? aligned : narrowest,
          .halo_threads = {shape.halo.x, shape.halo.y},
          .loads_assumed = true};
}

}  // namespace

EngineInfo user_engine(const std::shared_ptr<const Kernel>& kernel, const LaunchShape& shape) {
  const bool bits = shape.cell_bits == 1;
  const auto run = [=](const Step& step, dim3 block, cudaStream_t stream) {
    const dim3 grid = grid_for(step.area.size(), dim3(shape.tile_width(), shape.tile_height()));
    (bits ? launch_step<uint32_t> : launch_step<uint8_t>)(*kernel, {grid, block, stream}, step);
  };
  const auto resources = [kernel](dim3 block) { return kernel->resources({{}, block}); };
  // Halos are read twice, but the second time mostly from the cache.
  EngineInfo info = step_engine({.blocks = {{{shape.block.x, shape.block.y}}},
                                 .division = division_of(shape),
                                 .layout = bits ? Layout::bits : Layout::bytes,
                                 .generations = shape.generations,
                                 .bytes_per_cell = 2 * shape.cell_bits / 8.0},
                                {run, resources, shape.tile_height()});
  info.sources = sources_at(gpu_files(), "gpu/kernels/user_");
  return info;
}

EngineInfo user_engine(const UserKernel& kernel) {
  return user_engine(load_kernel(kernel.binary), kernel.shape);
}

}  // namespace warplife::gpu
