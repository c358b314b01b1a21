// From a .cu file to a row of the engine table.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "app/user_kernels/trial.hpp"
#include "core/life/engine_info.hpp"

namespace warplife {

// The file's name, whose extension keeps it apart from the built-in engines.
std::string kernel_name(const std::filesystem::path& path);

// These throw Error: the file cannot be read, does not compile, or fails its trial.
SourceFile read_kernel(const std::filesystem::path& path);
EngineInfo load_kernel(const SourceFile& source, const BoardSpec& board, Trial& trial);

// The table with a row for each file.
EngineTable with_kernels(EngineTable engines, std::span<const std::filesystem::path> paths,
                         const BoardSpec& board);

}  // namespace warplife
