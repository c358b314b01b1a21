// All that the rest of the program knows of CUDA. A build without it has absent.cpp behind this.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/life/engine_info.hpp"
#include "core/life/hardware.hpp"
#include "core/life/launch_shape.hpp"
#include "core/life/view.hpp"
#include "core/soups/recipe.hpp"
#include "core/soups/settler.hpp"

namespace warplife::gpu {

// The GPU engines, slowest idea first. All are listed, with the reason if they cannot run.
EngineTable engines();

// None without a usable GPU.
std::optional<GpuInfo> info();

// Takes some tens of milliseconds. None without a usable GPU.
std::optional<HardwareLimits> measure_limits();

// Lets CUDA write views into one OpenGL texture. Use it on the thread that owns the context, and
// destroy it before the texture is resized or deleted.
class TextureWriter {
 public:
  virtual ~TextureWriter() = default;

  // Writes a GPU engine's image at the texture's corner.
  // Throws Error if interop fails, and the caller then copies ViewImage::shades().
  virtual void write(const ViewImage& image) = 0;

  // Likewise its colours(), as opaque texels. The image must be coloured().
  virtual void write_colours(const ViewImage& image) = 0;
};

// For a GL_TEXTURE_2D: GL_R16 for shades, or GL_RGBA8 for colours.
// Throws Error with the reason and the likely cure.
std::unique_ptr<TextureWriter> share_texture(unsigned texture);

// What NVRTC makes of a kernel.
struct KernelBinary {
  std::string code;
  std::string symbol;
};

struct UserKernel {
  KernelBinary binary;
  LaunchShape shape;  // As its file declares it.
  std::string ptx;    // To read.
};

// Why users' kernels cannot be run, if they cannot.
std::optional<std::string> user_kernels_unavailable();

// Throws Error with the compiler's messages, which give the source's path and lines.
UserKernel compile_user_kernel(const SourceFile& source, int compute_capability);

// Its row in the table, less the name, the idea and its own sources. If the kernel faults, the
// whole process loses the GPU.
EngineInfo user_engine(const UserKernel& kernel);

// Why soups of this rule cannot be searched on the GPU, if they cannot.
std::optional<std::string> search_unavailable(const Rule& rule);

// It holds about 10 MiB for each multiprocessor. Throws Error.
search::SettlerFactory settlers(const search::Recipe& recipe);

// Names a phase on Nsight's timeline for as long as it lives.
class ProfilerRange {
 public:
  explicit ProfilerRange(const char* name);
  ~ProfilerRange();  // NOLINT(performance-trivially-destructible): it is, only without CUDA.
  ProfilerRange(const ProfilerRange&) = delete;
  ProfilerRange& operator=(const ProfilerRange&) = delete;
};

}  // namespace warplife::gpu
