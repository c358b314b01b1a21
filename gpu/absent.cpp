// gpu.hpp for a build without CUDA.
#include "core/base/error.hpp"
#include "gpu/gpu.hpp"

namespace warplife::gpu {

static constexpr const char* no_cuda =
    "this build has no CUDA; install nvcc 12 or newer and build again, or use WARPLIFE_CONDA=1 "
    "./run";

EngineInfo absent_engine(bool dense) {
  EngineInfo info{.processor = {true, [] { return no_cuda; }, [] { return 0; }}};
  if (!dense) return info;
  info.bytes_needed = [](Size, const Rule&) { return 0; };
  info.factory = [](const BoardSpec&, const EngineOptions&) -> std::unique_ptr<Engine> {
    throw Error(no_cuda);
  };
  return info;
}

std::optional<GpuInfo> info() { return std::nullopt; }

std::optional<HardwareLimits> measure_limits() { return std::nullopt; }

std::unique_ptr<TextureWriter> share_texture(unsigned /*texture*/) { throw Error(no_cuda); }

std::optional<std::string> user_kernels_unavailable() { return no_cuda; }

UserKernel compile_user_kernel(const SourceFile& /*source*/, int /*compute_capability*/) {
  throw Error(no_cuda);
}

EngineInfo user_engine(const UserKernel& /*kernel*/) { throw Error(no_cuda); }

std::optional<std::string> search_unavailable(const Rule& /*rule*/) { return no_cuda; }

search::SettlerFactory settlers(const search::Recipe& /*recipe*/) { throw Error(no_cuda); }

ProfilerRange::ProfilerRange(const char* /*name*/) {}

ProfilerRange::~ProfilerRange() = default;

}  // namespace warplife::gpu
