#include "app/user_kernels/kernel_file.hpp"

#include <fmt/format.h>

#include "core/measure/wording.hpp"

namespace warplife {

std::string against_previous(const KernelFile& file, size_t version) {
  // Times this close differ as much from one run to the next.
  constexpr double noise = 1.03;
  const std::optional<KernelTime>& now = file.versions[version].time;
  for (size_t number = version; now && number > 0; --number) {
    const std::optional<KernelTime>& before = file.versions[number - 1].time;
    if (!before) continue;
    if (before->board != now->board) return fmt::format("version {} had another board", number);
    const double gain = before->ms_per_generation / now->ms_per_generation;
    if (gain < noise && 1 / gain < noise) return fmt::format("as fast as version {}", number);
    return fmt::format("{}× as {} as version {}", measure::format_figure(std::max(gain, 1 / gain)),
                       gain > 1 ? "fast" : "slow", number);
  }
  return "";
}

std::string describe(const LaunchShape& shape) {
  std::string words =
      fmt::format("{}, {}×{} threads a block, ", shape.cell_bits == 1 ? "Bits" : "Bytes",
                  shape.block.x, shape.block.y);
  words += shape.cells.x * shape.cells.y == 1
               ? "a cell a thread"
               : fmt::format("{}×{} cells a thread", shape.cells.x, shape.cells.y);
  if (shape.generations > 1) words += fmt::format(", {} generations a launch", shape.generations);
  return words;
}

}  // namespace warplife
