// `bench --kernel`: a kernel that cannot be used is an error that names the file and the cause.
#include <gmock/gmock.h>

#include "gpu/gpu.hpp"
#include "tests/commands/invoke.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife {
namespace {

void expect_refused(const std::string& path, const std::string& cause) {
  const Finished result = invoke({"bench", "--size", "64", "--kernel", path});
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(result.err, testing::AllOf(testing::HasSubstr(path), testing::HasSubstr(cause)));
}

TEST(KernelOption, NeedsAReadableCuFile) {
  const ScratchFolder folder;
  expect_refused(folder / "missing.cu", "cannot read it");
  expect_refused(folder.write("fused", ""), "already an engine of that name");
  expect_refused(folder.write("notes.txt", ""), "must end in .cu");
}

TEST(KernelOption, GivesTheCompilersLineOrWhyThereIsNoCompiler) {
  const ScratchFolder folder;
  expect_refused(folder.write("mine.cu", "\noops\n"),
                 gpu::user_kernels_unavailable().value_or("mine.cu(2)"));
}

}  // namespace
}  // namespace warplife
