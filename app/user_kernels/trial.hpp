// Trying a user's kernel in a child process. A fault ends the GPU for the whole process that it
// happens in, and nothing stops a running kernel but the end of its process.
#pragma once

#include <string_view>

#include "app/process/child_process.hpp"
#include "core/measure/test_boards.hpp"
#include "gpu/gpu.hpp"

namespace warplife {

inline constexpr unsigned trial_seconds = 3;  // For each board.

// The program, given this as its only argument, is the child. It is no part of the command line.
inline constexpr std::string_view trial_argument = "--internal-kernel-trial";
void serve_trial();

// The child starts CUDA at once, which is most of the wait, so make one before it is needed.
class Trial {
 public:
  Trial();

  // Runs the kernel on this board, and checks its cells on the test boards. Throws Error if it
  // faults or takes too long. Once for each Trial.
  std::optional<measure::Flaw> run(const gpu::UserKernel& kernel, const BoardSpec& board);
  bool used() const { return used_; }

 private:
  bool used_ = false;
  ChildProcess child_;
};

}  // namespace warplife
