#pragma once

#include <memory>
#include <string>

namespace warplife::gpu {

class Kernel;

// As rule_kernel(). The shim has no NVRTC, so its tests are built with the kernels they ask for.
std::shared_ptr<const Kernel> plane_kernel(const std::string& name);

}  // namespace warplife::gpu
