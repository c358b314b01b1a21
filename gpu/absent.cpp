// gpu.hpp for a build without CUDA.
#include "core/error.hpp"
#include "gpu/gpu.hpp"

namespace warplife::gpu {

EngineTable engines() { return {}; }

std::optional<GpuInfo> info() { return std::nullopt; }

std::optional<HardwareLimits> measure_limits() { return std::nullopt; }

std::unique_ptr<TextureWriter> share_texture(unsigned /*texture*/) {
  throw Error("this build has no CUDA");
}

ProfilerRange::ProfilerRange(const char* /*name*/) {}

ProfilerRange::~ProfilerRange() = default;

}  // namespace warplife::gpu
