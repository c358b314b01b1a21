// The engine around a user's kernel.
#pragma once

#include "core/life/engine_info.hpp"
#include "core/life/launch_shape.hpp"
#include "gpu/kernel.hpp"

namespace warplife::gpu {

// The kernel's argument is the UserLife of that shape.
EngineInfo user_engine(const std::shared_ptr<const Kernel>& kernel, const LaunchShape& shape);

}  // namespace warplife::gpu
