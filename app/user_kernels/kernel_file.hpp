// A .cu file that is reloaded when it changes, and what became of each version of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/measure/test_boards.hpp"

namespace warplife {

struct KernelTime {
  BoardSpec board;
  double ms_per_generation = 0;

  bool operator==(const KernelTime&) const = default;
};

struct KernelVersion {
  std::string text;
  LaunchShape shape;
  std::optional<measure::Flaw> flaw;
  std::optional<KernelTime> time;  // The last that was taken of it.
};

struct KernelFile {
  std::string path;
  bool loading = true;
  std::vector<KernelVersion> versions;  // Those that have loaded. The user counts them from 1.
  std::string problem;                  // With the latest text.
};

// "2.10× as fast as version 3": against the last one before it that has a time. Empty if either
// time is lacking.
std::string against_previous(const KernelFile& file, size_t version);

// "Bits, 32×4 threads a block, 128×16 cells a thread"
std::string describe(const LaunchShape& shape);

}  // namespace warplife
