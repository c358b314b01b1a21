// Compiling kernels while the program runs, and loading them.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/life/engine_info.hpp"
#include "gpu/gpu.hpp"
#include "gpu/kernel.hpp"

namespace warplife::gpu {

// Why NVRTC cannot be loaded, if it cannot.
std::optional<std::string> nvrtc_unavailable();

// Compiles the kernel that the C++ expression `kernel` names. The source may include the embedded
// files of gpu/kernels. Needs no GPU. Throws Error with the compiler's messages.
KernelBinary compile(const SourceFile& source, const std::string& kernel, int compute_capability);

std::shared_ptr<const Kernel> load_kernel(const KernelBinary& binary);

}  // namespace warplife::gpu
