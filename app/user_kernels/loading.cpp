#include "app/user_kernels/loading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

#include "app/process/terminal.hpp"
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

LoadedKernel load_kernel(const SourceFile& source, const BoardSpec& board, Trial& trial) {
  if (const std::optional<std::string> reason = gpu::user_kernels_unavailable()) {
    throw Error("your own kernels cannot run here: " + *reason);
  }
  const std::string name = kernel_name(source.path);
  const gpu::UserKernel kernel =
      gpu::compile_user_kernel({name, source.text}, gpu::info()->compute_capability);
  std::optional<measure::Flaw> flaw = trial.run(kernel, board);
  EngineInfo info = gpu::user_engine(kernel);
  info.name = name;
  info.idea = fmt::format("Your own kernel, reloaded whenever you save the file. {}.",
                          describe(kernel.shape));
  const SourceFile ptx{std::filesystem::path(name).replace_extension(".ptx"), kernel.ptx};
  info.sources.insert(info.sources.begin(), {source, ptx});
  return {std::move(info), {source.text, kernel.shape, std::move(flaw)}};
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
      auto [engine, version] = load_kernel(source, board, trial);
      if (version.flaw) print_warning(fmt::format("{}: {}", engine.name, describe(*version.flaw)));
      engines.push_back(std::move(engine));
    } catch (const Error& error) {
      throw Error(fmt::format("{}: {}", path.string(), error.what()));
    }
  }
  return engines;
}

}  // namespace warplife
