#include "app/user_kernels/loading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

#include "core/base/error.hpp"

namespace warplife {

std::string kernel_name(const std::filesystem::path& path) { return path.filename(); }

SourceFile read_kernel(const std::filesystem::path& path) {
  if (path.extension() != ".cu") throw Error("a kernel's file name must end in .cu");
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw Error(fmt::format("cannot read it: {}", std::strerror(errno)));
  std::ostringstream text;
  text << file.rdbuf();
  return {path, text.str()};
}

EngineInfo load_kernel(const SourceFile& source, const BoardSpec& board, Trial& trial) {
  if (const std::optional<std::string> reason = gpu::user_kernels_unavailable()) {
    throw Error("your own kernels cannot run here: " + *reason);
  }
  const std::string name = kernel_name(source.path);
  const gpu::KernelBinary binary =
      gpu::compile_user_kernel({name, source.text}, gpu::info()->compute_capability);
  trial.run(binary, board);
  EngineInfo info = gpu::user_engine(binary);
  info.name = name;
  info.idea =
      "Your own kernel, on a byte for each cell. It is reloaded whenever you save the file.";
  info.sources = {source};
  return info;
}

EngineTable with_kernels(EngineTable engines, std::span<const std::filesystem::path> paths,
                         const BoardSpec& board) {
  for (const std::filesystem::path& path : paths) {
    try {
      if (std::ranges::count(engines, kernel_name(path), &EngineInfo::name) > 0) {
        throw Error("there is already an engine of that name");
      }
      const SourceFile source = read_kernel(path);
      Trial trial;
      engines.push_back(load_kernel(source, board, trial));
    } catch (const Error& error) {
      throw Error(fmt::format("{}: {}", path.string(), error.what()));
    }
  }
  return engines;
}

}  // namespace warplife
