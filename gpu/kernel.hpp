// A kernel of one argument, whether nvcc built it into the program or NVRTC compiled it just now.
#pragma once

#include <memory>

#include "gpu/launch.hpp"

namespace warplife::gpu {

// Before this architecture, wait_for_previous_launch() compiles to nothing.
inline constexpr int first_to_launch_early = 90;

class Kernel {
 public:
  virtual ~Kernel() = default;
  virtual void launch(Launch shape, void* argument) const = 0;
  virtual KernelResources resources(const Launch& shape) const = 0;
};

template <typename Argument>
class BuiltinKernel final : public Kernel {
 public:
  explicit BuiltinKernel(void (*function)(Argument))
      : function_(function),
        can_wait_(kernel_attributes(function).ptxVersion >= first_to_launch_early) {}

  void launch(Launch shape, void* argument) const override {
    shape.early = shape.early && can_wait_;
    gpu::launch(function_, shape, *static_cast<Argument*>(argument));
  }

  KernelResources resources(const Launch& shape) const override {
    return kernel_resources(function_, shape);
  }

 private:
  void (*function_)(Argument);
  bool can_wait_;
};

template <typename Argument>
std::shared_ptr<const Kernel> builtin_kernel(void (*function)(Argument)) {
  return std::make_shared<BuiltinKernel<Argument>>(function);
}

}  // namespace warplife::gpu
