#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/scratch_folder.hpp"

namespace warplife {

struct Finished {
  int status = 0;  // 127 if it could not start, and 128 + N after signal N.
  std::string out;
  std::string err;
};

// A program started with no shell and no display.
class Process {
 public:
  // Its standard error goes to `terminal`, if that is given.
  explicit Process(std::vector<std::string> words, std::string_view input = "",
                   const char* terminal = nullptr);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  pid_t id() const { return id_; }
  bool running() const;
  Finished wait();

  // What it has written so far.
  std::string out() const { return contents_of(streams_ / "out"); }
  std::string err() const { return contents_of(streams_ / "err"); }

 private:
  ScratchFolder streams_;
  pid_t id_ = 0;
};

}  // namespace warplife
