// Users' kernels through NVRTC. Only running them needs a GPU.
#include <gmock/gmock.h>

#include "core/base/error.hpp"
#include "core/measure/test_boards.hpp"
#include "tests/conformance/conformance.hpp"

namespace warplife {

EmbeddedFiles example_kernels();  // Built in, as this program is often run on another machine.

namespace {

using testing::HasSubstr;

// Written for the first release's interface, with names that a later one might have wanted.
constexpr const char* first_interface = R"(#include <cstdint>
  struct Shape {}; struct Bits {}; struct Bytes {}; struct Words {};
  constexpr int shape = BLOCK_X * BLOCK_Y, generations = 1, x = 0, y = 0;
  static_assert(shape == 256);
  __device__ int old_cell(const Life& life, int column, int row) {
    const unsigned char* cells = life.cells;
    const long long& pitch = life.pitch;
    const bool inside = column >= 0 && column < life.width && row >= 0 && row < life.height;
    return inside ? cells[row * pitch + column] : life.alive(column, row);
  }
  extern "C" __global__ void step(const Life life) {
    const int column = life.block_x() + threadIdx.x, row = life.block_y() + threadIdx.y;
    if (column >= life.width || row >= life.height || life.alive(1 << 30, -(1 << 30)) > 1) return;
    uint8_t total = 0;
    for (int i = 0; i < 9; ++i) total += old_cell(life, column + i % 3 - 1, row + i / 3 - 1);
    const bool state = life.alive(column, row);
    unsigned char* next = life.next;
    next[row * life.pitch + column] = life.rule(state, total - state);
  })";

gpu::UserKernel compiled(std::string_view text, int compute_capability = 75) {
  return gpu::compile_user_kernel({"mine.cu", std::string(text)}, compute_capability);
}

std::string compiler_messages(std::string_view text) {
  try {
    compiled(text);
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

std::string shaped(const std::string& kind, const std::string& calls,
                   const std::string& body = "") {
  return "constexpr auto shape = Life::Shape()" + calls + ";\n__global__ void step(Life::" + kind +
         "<shape> life) {" + body + "}";
}

bool is_unsolved(const EmbeddedFile& file) {
  return file.path.starts_with("assets/kernels/exercises/") && !file.path.ends_with("_solved.cu");
}

TEST(UserKernel, ExamplesCompileAndOnlyExercisesLeaveWork) {
  ASSERT_FALSE(example_kernels().empty());
  for (const EmbeddedFile& file : example_kernels()) {
    EXPECT_EQ(compiler_messages(file.contents), "") << file.path;
    EXPECT_EQ(file.contents.find("YOUR TURN, first") != std::string::npos, is_unsolved(file))
        << file.path;
  }
}

TEST(UserKernel, CompilesHoweverItIsSaved) {
  EXPECT_EQ(compiler_messages("\xEF\xBB\xBF// {}\r\n__global__ void step(Life) {}\r\n// end"), "");
}

TEST(UserKernel, AFileForTheFirstInterfaceKeepsItsShape) {
  EXPECT_EQ(compiled(first_interface).shape, (LaunchShape{{32, 8}, {1, 1}, {0, 0}, 1, 8}));
}

TEST(UserKernel, TheCompilerEvaluatesTheShape) {
  const gpu::UserKernel kernel =
      compiled("constexpr int twice(int n) { return 2 * n; }\n// .block(1, 1)\n" +
               shaped("Bits",
                      ".generations_per_launch(twice(5)).halo_threads(2, 1).block(twice(8), 7)"
                      ".cells_per_thread(64, 3)"));
  EXPECT_EQ(kernel.shape, (LaunchShape{{16, 7}, {64, 3}, {2, 1}, 10, 1}));
  EXPECT_THAT(kernel.ptx, HasSubstr(".entry step("));
  EXPECT_EQ(compiled(shaped("Bytes", "")).shape, LaunchShape());
}

TEST(UserKernel, ErrorsNameTheFileAndLine) {
  EXPECT_THAT(compiler_messages("__global__ void step(Life life) {\n  oops;\n}"),
              HasSubstr("mine.cu(2)"));
  EXPECT_THAT(compiler_messages("__global__ void step(int* cells) {}"),
              HasSubstr("must be __global__ void step(Life)"));
}

TEST(UserKernel, ABadDeclarationIsRefusedWithItsCause) {
  const std::pair<std::string, const char*> cases[] = {
      {shaped("Bytes", ".block(64, 32)"), "from 1 to 1024 threads"},
      {shaped("Bytes", ".block(-4, -4)"), "from 1 to 1024 threads"},
      {shaped("Bytes", ".cells_per_thread(4, 0)"), "at least one cell each way"},
      {shaped("Bytes", ".cells_per_thread(1 << 30, 1)"), "at most 32768 cells"},
      {shaped("Bytes", ".halo_threads(0, 4)"), "leave a thread between"},
      {shaped("Bytes", ".generations_per_launch(0)"), "from 1 to 64"},
      {shaped("Bytes", ".generations_per_launch(65)"), "from 1 to 64"},
      {shaped("Bytes", ".generation_per_launch(2)"), "no member \"generation_per_launch\""},
      {shaped("Bits", ".halo_threads(1, 0)"), "multiple of 32 cells"},
      {shaped("Bits", "", "life.set(0, 0, 1);"), "use set_word()"},
      {shaped("Bits", "", "life.load<8>(0, 0);"), "1, 2 or 4 words"},
      {shaped("Bits", "", "life.load<3>(0, 0);"), "1, 2 or 4 words"}};
  for (const auto& [text, cause] : cases) EXPECT_THAT(compiler_messages(text), HasSubstr(cause));
}

TEST(UserKernel, OnTheGpuOnlyUnsolvedExercisesAreWrong) {
  if (const auto reason = gpu::user_kernels_unavailable()) GTEST_SKIP() << *reason;
  std::vector files(example_kernels().begin(), example_kernels().end());
  files.push_back({"the first interface", first_interface});
  for (const EmbeddedFile& file : files) {
    SCOPED_TRACE(file.path);
    const gpu::UserKernel kernel = compiled(file.contents, gpu::info()->compute_capability);
    const EngineInfo info = gpu::user_engine(kernel);
    const auto is_wrong = [&](const BoardSpec& board) {
      return measure::find_flaw(info, board).has_value();
    };
    EXPECT_EQ(std::ranges::any_of(measure::test_boards(kernel.shape, {}), is_wrong),
              is_unsolved(file));
    if (is_unsolved(file)) continue;
    for (const Edges edges : bounded_edges) {
      for (const Size size : {Size{1, 1}, {32, 8}, {97, 41}, {(1 << 18) + 77, 2}}) {
        expect_like_oracle(*make_engine(info, {size, edges, parse_rule("B36/S23")}), 7);
      }
    }
  }
}

}  // namespace
}  // namespace warplife
