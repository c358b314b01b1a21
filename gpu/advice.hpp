// Why a driver or a card cannot run this build, and what would help. CUDA versions are numbered as
// in CUDART_VERSION, and cards as in sm_75.
#pragma once

#include <string>
#include <string_view>

namespace warplife::gpu {

// Such as "CUDA 12.4".
std::string cuda_version(int version);

std::string old_driver_advice(int driver_version, int toolkit_version);

std::string missing_code_advice(std::string_view card, int capability, int toolkit_version);

}  // namespace warplife::gpu
