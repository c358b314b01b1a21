#pragma once

#include "tests/support/process.hpp"

namespace warplife {

// Runs warplife to its end.
inline Finished invoke(std::vector<std::string> arguments, std::string_view input = "") {
  arguments.insert(arguments.begin(), WARPLIFE_PROGRAM);
  return Process(std::move(arguments), input).wait();
}

}  // namespace warplife
