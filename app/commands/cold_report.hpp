// What `warplife bench FILE` finds, and how it prints that.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/options/options.hpp"
#include "core/measure/export.hpp"

namespace warplife {

// One engine, on a universe of its own that holds only the file's cells.
struct ColdRun {
  std::string engine;
  bool dense = true;
  std::optional<std::string> failure;  // Why it did not start, or did not finish.
  Int generations;                     // That it advanced.
  Seconds time{};
  double cells = 0;  // That a dense engine computed.
  Extent extent;     // If it finished.
};

struct ColdReport {
  std::string file;
  BoardSpec spec;
  Int generations;
  std::vector<ColdRun> runs;
  bool complete = false;
};

// A line for each reason, with the engines that it holds for and how far they came.
std::vector<std::string> unfinished(const ColdReport& report);

std::string cold_report(const ColdReport& report, const measure::Machine& machine,
                        OutputStyle style);

}  // namespace warplife
