// Compiling kernels while the program runs, and loading them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/life/engine_info.hpp"
#include "gpu/gpu.hpp"
#include "gpu/kernel.hpp"

namespace warplife::gpu {

// Why NVRTC cannot be loaded, if it cannot.
std::optional<std::string> nvrtc_unavailable();

struct Compilation {
  std::string code;  // For the card, or PTX for one that is newer than NVRTC.
  std::string ptx;
  std::vector<std::string> symbols;  // The mangled form of each name.
};

// Compiles the kernels and device variables that the C++ expressions `names` name. The source may
// include the embedded files of gpu/kernels. Needs no GPU. Throws Error with the compiler's
// messages.
Compilation compile_names(const SourceFile& source, const std::vector<std::string>& names,
                          int compute_capability);

inline KernelBinary compile(const SourceFile& source, const std::string& kernel,
                            int compute_capability) {
  Compilation compiled = compile_names(source, {kernel}, compute_capability);
  return {std::move(compiled.code), std::move(compiled.symbols.front())};
}

std::shared_ptr<const Kernel> load_kernel(const KernelBinary& binary);

// What `make` returns, or none if its kernel fails to compile or load: a built-in one will do.
template <typename Make>
auto if_it_compiles(Make make) -> std::optional<decltype(make())> {
  try {
    return make();
  } catch (const DeviceLost&) {
    throw;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace warplife::gpu
