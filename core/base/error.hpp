#pragma once

#include <stdexcept>

namespace warplife {

// A failure with a message for the user: one line that names the cause.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Something does not fit in host or device memory. What existed before is intact.
struct OutOfMemory : Error {
  using Error::Error;
};

// A world has run to the end of its coordinates or generations. It is exact where it stopped.
struct LimitReached : Error {
  using Error::Error;
};

// A sticky CUDA error: all device memory is gone, and the GPU is unusable until the next start.
struct DeviceLost : Error {
  using Error::Error;
};

}  // namespace warplife
