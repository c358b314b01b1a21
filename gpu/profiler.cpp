#include <nvtx3/nvToolsExt.h>

#include "gpu/gpu.hpp"

namespace warplife::gpu {

ProfilerRange::ProfilerRange(const char* name) { nvtxRangePushA(name); }

ProfilerRange::~ProfilerRange() { nvtxRangePop(); }

}  // namespace warplife::gpu
