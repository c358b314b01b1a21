// How `run` saves its board, so that a format's limit or a lack of memory does not lose the work.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/life/world.hpp"

namespace warplife {

// Throws OutOfMemory if a bounded, dense board may be too large to save after so many generations.
void check_room_to_save(const World& world, const Int& generations,
                        const std::filesystem::path& path);

struct SaveOutcome {
  std::optional<std::filesystem::path> path;  // Where the board went, if anywhere.
  std::optional<std::string> failure;         // Why that is not where it was asked for.
};

// If the file cannot be written, saves beside it under a new name, as RLE if that is of
// reasonable size and else as a macrocell. Throws only DeviceLost.
SaveOutcome save_or_rescue(const World& world, const std::filesystem::path& path);

}  // namespace warplife
