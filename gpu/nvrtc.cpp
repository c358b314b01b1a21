#include "gpu/nvrtc.hpp"

#include <fmt/format.h>
#include <nvrtc.h>

#include <algorithm>
#include <array>

#include "gpu/files.hpp"
#include "gpu/shared_library.hpp"

namespace warplife::gpu {
namespace {

struct Nvrtc {
  SharedLibrary library{fmt::format("libnvrtc.so.{}", CUDART_VERSION / 1000)};
  WARPLIFE_IMPORT(nvrtcAddNameExpression);
  WARPLIFE_IMPORT(nvrtcCompileProgram);
  WARPLIFE_IMPORT(nvrtcCreateProgram);
  WARPLIFE_IMPORT(nvrtcDestroyProgram);
  WARPLIFE_IMPORT(nvrtcGetCUBIN);
  WARPLIFE_IMPORT(nvrtcGetCUBINSize);
  WARPLIFE_IMPORT(nvrtcGetErrorString);
  WARPLIFE_IMPORT(nvrtcGetLoweredName);
  WARPLIFE_IMPORT(nvrtcGetNumSupportedArchs);
  WARPLIFE_IMPORT(nvrtcGetPTX);
  WARPLIFE_IMPORT(nvrtcGetPTXSize);
  WARPLIFE_IMPORT(nvrtcGetProgramLog);
  WARPLIFE_IMPORT(nvrtcGetProgramLogSize);
  WARPLIFE_IMPORT(nvrtcGetSupportedArchs);
  WARPLIFE_IMPORT(nvrtcVersion);

  // NVRTC opens this by name when it first compiles, and cannot see the program's RUNPATH. It does
  // find a library that is loaded already.
  SharedLibrary builtins{builtins_name()};

  std::string builtins_name() const {
    int major = 0;
    int minor = 0;
    nvrtcVersion(&major, &minor);
    return fmt::format("libnvrtc-builtins.so.{}.{}", major, minor);
  }
};

const Nvrtc& nvrtc() {
  static const Nvrtc loaded;
  return loaded;
}

void check(nvrtcResult result) {
  if (result != NVRTC_SUCCESS) {
    throw Error(fmt::format("NVRTC failed: {}", nvrtc().nvrtcGetErrorString(result)));
  }
}

// NVRTC has no standard library, and kernels need only this of it.
constexpr const char* cstdint = R"(#pragma once
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = unsigned long;
using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long;
)";

class Program {
 public:
  explicit Program(const SourceFile& source) {
    std::vector<const char*> names{"cstdint", "stdint.h"};
    std::vector<const char*> texts{cstdint, "#include <cstdint>"};
    for (const EmbeddedFile& file : gpu_files()) {
      if (!file.path.ends_with(".hpp") && !file.path.ends_with(".cuh")) continue;
      names.push_back(file.path.data());
      texts.push_back(file.contents.data());
    }
    check(api_.nvrtcCreateProgram(&handle_, source.text.c_str(), source.path.c_str(),
                                  static_cast<int>(names.size()), texts.data(), names.data()));
  }
  ~Program() { api_.nvrtcDestroyProgram(&handle_); }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  nvrtcProgram get() const { return handle_; }

  // One of the outputs, which are all fetched alike.
  std::string output(nvrtcResult (*get_size)(nvrtcProgram, size_t*),
                     nvrtcResult (*get_bytes)(nvrtcProgram, char*)) const {
    size_t size = 0;
    check(get_size(handle_, &size));
    std::string bytes(size, '\0');
    check(get_bytes(handle_, bytes.data()));
    return bytes;
  }

 private:
  const Nvrtc& api_ = nvrtc();
  nvrtcProgram handle_ = nullptr;
};

// The newest architecture that this NVRTC knows and the card can run.
int best_architecture(int compute_capability) {
  int count = 0;
  check(nvrtc().nvrtcGetNumSupportedArchs(&count));
  std::vector<int> known(count);  // In ascending order.
  check(nvrtc().nvrtcGetSupportedArchs(known.data()));
  const auto newer = std::ranges::upper_bound(known, compute_capability);
  return newer == known.begin() ? compute_capability : *std::prev(newer);
}

}  // namespace

std::optional<std::string> nvrtc_unavailable() {
  try {
    nvrtc();
    return std::nullopt;
  } catch (const Error& error) {
    return fmt::format("NVRTC, which comes with the CUDA Toolkit, did not load ({})", error.what());
  }
}

Compilation compile_names(const SourceFile& source, const std::vector<std::string>& names,
                          int compute_capability) {
  const ProfilerRange range("compile");
  const Nvrtc& api = nvrtc();
  const Program program(source);
  for (const std::string& name : names) {
    check(api.nvrtcAddNameExpression(program.get(), name.c_str()));
  }

  // A card newer than this NVRTC gets PTX, for its driver to finish.
  const int architecture = best_architecture(compute_capability);
  const bool native = architecture == compute_capability;
  const std::string target = fmt::format("-arch={}_{}", native ? "sm" : "compute", architecture);
  const std::array options{target.c_str(), "-std=c++20", "-default-device"};
  const nvrtcResult result = api.nvrtcCompileProgram(program.get(), options.size(), options.data());
  if (result == NVRTC_ERROR_COMPILATION) {
    std::string log = program.output(api.nvrtcGetProgramLogSize, api.nvrtcGetProgramLog);
    log.erase(log.find_last_not_of(std::string_view("\n\0", 2)) + 1);
    throw Error(log);
  }
  check(result);

  Compilation compiled{.ptx = program.output(api.nvrtcGetPTXSize, api.nvrtcGetPTX)};
  compiled.ptx.pop_back();  // Its NUL.
  compiled.code = native ? program.output(api.nvrtcGetCUBINSize, api.nvrtcGetCUBIN) : compiled.ptx;
  for (const std::string& name : names) {
    const char* symbol = nullptr;
    check(api.nvrtcGetLoweredName(program.get(), name.c_str(), &symbol));
    compiled.symbols.emplace_back(symbol);
  }
  return compiled;
}

}  // namespace warplife::gpu
