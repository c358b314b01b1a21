#include "gpu/kernels/sparse/kernels.hpp"

#include "gpu/kernels/fused/other_rules.cuh"
#include "gpu/kernels/sparse/pass.cuh"

namespace warplife::gpu::sparse {

std::shared_ptr<const Kernel> conway_pass() { return builtin_kernel(advance_awake<Conway>); }

std::shared_ptr<const Kernel> any_counts_pass() {
  return builtin_kernel(advance_awake<RowByRow<AnyCounts>>);
}

std::shared_ptr<const Kernel> any_table_pass() {
  return builtin_kernel(advance_awake<RowByRow<AnyTable>>);
}

}  // namespace warplife::gpu::sparse
