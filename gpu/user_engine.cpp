// A user's .cu file as an engine.
#include <cuda_runtime.h>
#include <fmt/format.h>

#include "gpu/device.hpp"
#include "gpu/gpu.hpp"
#include "gpu/kernels/user_board.cuh"
#include "gpu/nvrtc.hpp"
#include "gpu/step_engine.hpp"

namespace warplife::gpu {

std::optional<std::string> user_kernels_unavailable() {
  if (std::optional<std::string> reason = device_unavailable()) return reason;
  return nvrtc_unavailable();
}

KernelBinary compile_user_kernel(const SourceFile& source, int compute_capability) {
  std::string_view text = source.text;
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);  // Only valid on the first line.
  // The cast refuses any other signature, which would read its arguments from the wrong bytes.
  return compile(
      {source.path, fmt::format("#include \"gpu/kernels/user_board.cuh\"\n#line 1\n{}\n\n"
                                "#line 1 \"the kernel must be __global__ void step(Life)\"\n"
                                "static_assert(sizeof(static_cast<void (*)(Life)>(step)) > 0);\n",
                                text)},
      "step", compute_capability);
}

EngineInfo user_engine(const KernelBinary& binary) {
  const std::shared_ptr<const Kernel> kernel = load_kernel(binary);
  const auto run = [kernel](const Step& step, dim3 block, cudaStream_t stream) {
    const Board& from = step.from;
    Life life{from.width, from.height,        from.data,      step.to.data, from.pitch,
              from,       step.rule.by_count, step.area.left, step.area.top};
    kernel->launch({grid_for(step.area.size(), block), block, stream}, &life);
  };
  const auto resources = [kernel](dim3 block) { return kernel->resources({{}, block}); };
  return step_engine({.blocks = {{{BLOCK_X, BLOCK_Y}}}}, {run, resources});
}

}  // namespace warplife::gpu
