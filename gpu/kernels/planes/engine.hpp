// `planes`. Read pipeline.cuh first, and then circuits.cuh.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/life/engine.hpp"

namespace warplife::gpu {

class Kernel;

// What the engine may count on. Tests choose otherwise, to reach every path on any machine.
struct PlanesMeans {
  int multiprocessors = 0;
  // As rule_kernel(). Without it, or once it has failed, the built-in kernels run.
  std::function<std::shared_ptr<const Kernel>(const std::string&)> compile;
};

std::unique_ptr<Engine> make_planes_with(const BoardSpec& spec, PlanesMeans means);

}  // namespace warplife::gpu
