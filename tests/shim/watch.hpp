// Lets a test look at memory, or change it, between the turns of a kernel's threads.
#pragma once

#include <cuda_runtime.h>

#include <functional>

namespace shim {

// While it lives, it is told of every launch and every turn. blockIdx is that of the thread.
class Watch {
 public:
  Watch();
  ~Watch();
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;

  std::function<void(const cudaLaunchConfig_t&)> on_launch = [](const cudaLaunchConfig_t&) {};
  std::function<void(int thread)> before_turn = [](int) {};
  std::function<void(int thread)> after_turn = [](int) {};
};

}  // namespace shim
