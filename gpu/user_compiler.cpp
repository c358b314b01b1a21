// Compiling a user's .cu file, and learning the shape that it declares.
#include <fmt/format.h>

#include <charconv>

#include "gpu/device.hpp"
#include "gpu/gpu.hpp"
#include "gpu/nvrtc.hpp"

namespace warplife::gpu {
namespace {

// The compiler evaluates the shape, and tells us of it in the name of a variable whose template
// arguments are its numbers. That needs no GPU, and none of the user's code has run yet.
constexpr std::string_view prologue = R"(#include "gpu/kernels/user_board.cuh"
namespace warplife::gpu {
template <typename Kernel>
constexpr LaunchShape shape_of = {{0, 0}};
template <>
constexpr LaunchShape shape_of<void(Life)> = Life::shape_;
template <typename Element, UserShape shape>
constexpr LaunchShape shape_of<void(UserLife<Element, shape>)> = UserLife<Element, shape>::shape_;

template <int... numbers>
__device__ char declared_shape = 0;
}
#line 1
)";

// Any other signature would read its arguments from the wrong bytes, and fails to compile here.
constexpr std::string_view epilogue = R"(

#line 1 "the kernel must be __global__ void step(Life), or take a Life::Bytes or a Life::Bits"
constexpr auto warplife_shape = ::warplife::gpu::shape_of<decltype(step)>;
static_assert(warplife_shape.block.x > 0, "step takes something else");
)";

constexpr const char* shape_variable =
    "&::warplife::gpu::declared_shape<warplife_shape.block.x, warplife_shape.block.y, "
    "warplife_shape.cells.x, warplife_shape.cells.y, warplife_shape.halo.x, warplife_shape.halo.y, "
    "warplife_shape.generations, warplife_shape.cell_bits>";

// A mangled name has the template argument 32 as Li32E.
LaunchShape shape_in(std::string_view symbol) {
  const auto next = [&symbol] {
    symbol = symbol.substr(symbol.find("Li")).substr(2);
    int number = 0;
    std::from_chars(symbol.data(), symbol.data() + symbol.size(), number);
    return number;
  };
  return {{next(), next()}, {next(), next()}, {next(), next()}, next(), next()};
}

// The kernel's mangled name spells out its shape, and fills the screen wherever PTX mentions it.
std::string with_plain_name(std::string ptx, std::string_view symbol) {
  constexpr std::string_view plain = "step";
  for (size_t at = 0; (at = ptx.find(symbol, at)) != std::string::npos; at += plain.size()) {
    ptx.replace(at, symbol.size(), plain);
  }
  return ptx;
}

}  // namespace

std::optional<std::string> user_kernels_unavailable() {
  if (std::optional<std::string> reason = device_unavailable()) return reason;
  return nvrtc_unavailable();
}

UserKernel compile_user_kernel(const SourceFile& source, int compute_capability) {
  std::string_view text = source.text;
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);  // Only valid on the first line.
  Compilation compiled =
      compile_names({source.path, fmt::format("{}{}{}", prologue, text, epilogue)},
                    {"step", shape_variable}, compute_capability);
  return {.binary = {std::move(compiled.code), compiled.symbols[0]},
          .shape = shape_in(compiled.symbols[1]),
          .ptx = with_plain_name(std::move(compiled.ptx), compiled.symbols[0])};
}

}  // namespace warplife::gpu
