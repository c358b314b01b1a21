// What the window asks of a GPU that the shim cannot give.
#include "core/base/error.hpp"
#include "gpu/gpu.hpp"

namespace warplife::gpu {

// The probes are sized for a real card, and would take minutes.
std::optional<HardwareLimits> measure_limits() { return std::nullopt; }

std::unique_ptr<TextureWriter> share_texture(unsigned /*texture*/) {
  throw Error("the shim has no interop");
}

}  // namespace warplife::gpu
