// From a .cu file to a row of the engine table.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "app/user_kernels/kernel_file.hpp"
#include "app/user_kernels/trial.hpp"
#include "core/life/engine_info.hpp"

namespace warplife {

// The file's name, whose extension keeps it apart from the built-in engines.
std::string kernel_name(const std::filesystem::path& path);

struct LoadedKernel {
  EngineInfo engine;  // Its first source is the file, and its second the PTX.
  KernelVersion version;
};

// These throw Error: the file cannot be read, does not compile, or fails its trial.
SourceFile read_kernel(const std::filesystem::path& path);
LoadedKernel load_kernel(const SourceFile& source, const BoardSpec& board, Trial& trial);

// The table with a row for each file. Warns of one that gets a test board wrong.
EngineTable with_kernels(EngineTable engines, std::span<const std::filesystem::path> paths,
                         const BoardSpec& board);

}  // namespace warplife
