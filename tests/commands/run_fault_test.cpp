// `run` on a pretend GPU that fails.
#include <gmock/gmock.h>

#include "app/commands/run.hpp"
#include "core/formats/formats.hpp"
#include "tests/simulation/fixtures.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife {
namespace {

using testing::HasSubstr;

class RunFault : public testing::Test {
 protected:
  std::string failure_of(std::string_view pattern) const {
    try {
      run_board({.board = {.file = folder.write("in", pattern)},
                 .engine = {.name = "pretend"},
                 .generations = 1'000'000,
                 .output = output},
                engines);
    } catch (const Error& error) {
      return error.what();
    }
    return "it succeeded";
  }

  std::shared_ptr<PretendGpu> gpu = std::make_shared<PretendGpu>();
  EngineTable engines = table_with(gpu);
  ScratchFolder folder;
  std::filesystem::path output = folder.write("out.rle", "old");
};

TEST_F(RunFault, ALostGpuIsReportedAndTheOutputIsLeftAlone) {
  gpu->calls_until_lost = 6;
  EXPECT_THAT(failure_of("3o!"), HasSubstr("the GPU failed"));
  EXPECT_GT(gpu->generations, 0);
  EXPECT_EQ(contents_of(output), "old");
}

TEST_F(RunFault, AnOpenBoardAtItsBudgetIsSavedExactly) {
  gpu->free_bytes = 1 << 20;
  const std::string two_gliders_parting = "3o4bo$o7bo$bo4b3o!";
  EXPECT_THAT(failure_of(two_gliders_parting), HasSubstr("stopped at generation"));
  const Pattern saved = load_pattern(output).pattern;
  ASSERT_GT(saved.generation, 100);
  World unlimited(engines, {.name = "cpu-simd"}, parse_pattern(two_gliders_parting).pattern);
  unlimited.advance(saved.generation);
  EXPECT_TRUE(unlimited.pattern() == saved);
}

TEST_F(RunFault, GenerationsDoneBeforeAnAllocationFailsAreCounted) {
  gpu->fails_part_way = true;
  EXPECT_THAT(failure_of("3o!"), HasSubstr("out of memory; stopped at generation 1,"));
  EXPECT_EQ(load_pattern(output).pattern.cells.bitmap(), picture("o/o/o"));
}

TEST_F(RunFault, APatternTooLargeForTheEngineIsRefusedWithItsSize) {
  gpu->free_bytes = 1 << 30;
  EXPECT_THAT(failure_of("o29999$29999bo!"),
              HasSubstr("pretend cannot run: a 37504x37504 board needs 1.3 GiB"));
  EXPECT_EQ(gpu->engines_made, 0);
}

}  // namespace
}  // namespace warplife
