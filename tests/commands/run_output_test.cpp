// A save that fails does not lose what `run` reached.
#include "app/commands/run_output.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <limits>

#include "core/base/error.hpp"
#include "core/base/host_memory.hpp"
#include "core/base/kernel_figures.hpp"
#include "core/formats/formats.hpp"
#include "cpu/engines.hpp"
#include "tests/commands/invoke.hpp"
#include "tests/simulation/fixtures.hpp"

namespace warplife {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

class RunOutput : public testing::Test {
 protected:
  ~RunOutput() override { cap_host_memory(std::nullopt); }

  World world_of(std::string_view rle) const {
    return {engines, {.name = "cpu-simd"}, parse_pattern(rle).pattern};
  }

  std::ptrdiff_t files() const { return std::distance(fs::directory_iterator(folder.path()), {}); }

  EngineTable engines = cpu::engines();
  ScratchFolder folder;
};

TEST_F(RunOutput, ASaveThatMayNotFitIsRefusedBeforehand) {
  const World torus = world_of("#CXRLE Pos=-500,0\nx = 3, y = 1, rule = B3/S23:T1024,900\n3o!");
  const World dead = world_of("#CXRLE Pos=-500,0\nx = 3, y = 1, rule = B3/S23:P1024,900\n3o!");
  const World open = world_of("3o!");
  cap_host_memory(1);
  const auto expect_refusal = [](const World& world, int64_t generations, const char* words) {
    EXPECT_THAT([&] { check_room_to_save(world, generations, "a.png"); },
                ThrowsMessage<OutOfMemory>(HasSubstr(words)));
  };
  expect_refusal(torus, 10, "23x21 cells, which needs 168 bytes of memory, with 0 bytes free");
  expect_refusal(torus, 20, "1024x41");
  expect_refusal(dead, 20, "35x41");
  expect_refusal(dead, std::numeric_limits<int64_t>::max(), "1024x900");
  for (const char* name : {"a.rle", "a.rle.gz", "-"}) {
    EXPECT_NO_THROW(check_room_to_save(torus, 20, name));
  }
  EXPECT_NO_THROW(check_room_to_save(open, 20, "a.png"));
}

TEST_F(RunOutput, WithNoMemoryForACopyRleIsStillSaved) {
  const World world = world_of("#N Far\nx = 12000, y = 12000\no11999$11999bo!");
  const Pattern expected = world.pattern();
  cap_host_memory(1);
  EXPECT_FALSE(save_or_rescue(world, folder / "a.rle").failure);
  const SaveOutcome saved = save_or_rescue(world, folder.write("a.cells", "old"));
  cap_host_memory(std::nullopt);
  EXPECT_THAT(saved.failure.value_or(""), HasSubstr("a.cells was not saved: a copy of"));
  EXPECT_EQ(saved.path, folder / "a-rescued.rle");
  EXPECT_EQ(contents_of(folder / "a.cells"), "old");
  for (const char* name : {"a.rle", "a-rescued.rle"}) {
    EXPECT_EQ(contents_of(folder / name), to_rle(expected));
  }
}

TEST_F(RunOutput, ARescueGoesOverTheCapRatherThanLoseATree) {
  const World world(engines, {.name = "hashlife"}, SoupBoard{{{2100, 2100}, Edges::open}});
  const Pattern expected = world.pattern();
  cap_host_memory(1);
  const SaveOutcome saved = save_or_rescue(world, folder / "a.mc");
  EXPECT_THAT(saved.failure.value(), HasSubstr("memory"));
  EXPECT_EQ(load_pattern(saved.path.value()).pattern.cells, expected.cells);
}

TEST_F(RunOutput, ARescueOverwritesNothingAndTheRunIsReported) {
  fs::create_symlink("/dev/full", folder / "a.png");
  folder.write("a-rescued.rle", "old");
  fs::create_symlink("nowhere", folder / "a-rescued-2.rle");
  const Finished finished =
      invoke({"run", "xq4_153", "--generations", "40", "--json", "--output", folder / "a.png"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, HasSubstr(R"("generation":40,)"));
  EXPECT_THAT(finished.err, testing::ContainsRegex("No space.*a-rescued-3.rle instead\n$"));
  EXPECT_EQ(load_pattern(folder / "a-rescued-3.rle").pattern.generation, 40);
  EXPECT_EQ(contents_of(folder / "a-rescued.rle"), "old");
  EXPECT_EQ(files(), 4);
}

TEST_F(RunOutput, WhatIsTooLongAsRleIsRescuedAsAMacrocell) {
  const std::string gun = WARPLIFE_SOURCE_DIR "/assets/patterns/guns/gosper-glider-gun.rle";
  const Finished finished =
      invoke({"run", gun, "--generations", "2^80", "--output", folder / "a.rle"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("a-rescued.mc instead"));
  EXPECT_EQ(load_pattern(folder / "a-rescued.mc").pattern.generation, power_of_two(80));
  EXPECT_EQ(files(), 1);
}

TEST_F(RunOutput, IfNothingCanBeSavedTheRunIsStillReported) {
  const Finished finished =
      Process({"sh", "-c", R"(ulimit -f 4; exec "$@")", "sh", WARPLIFE_PROGRAM, "run", "--size",
               "1000", "--generations", "2", "--output", folder / "a.png"})
          .wait();
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, testing::StartsWith("generation  2\n"));
  EXPECT_THAT(finished.err, HasSubstr("nor was a rescue file beside it"));
  EXPECT_EQ(files(), 0);
}

TEST_F(RunOutput, APngTakesNoByteForEachPixel) {
  const Pattern pattern{.cells = Cells(Bitmap({8000, 8000}))};
  std::ofstream("/proc/self/clear_refs") << 5;  // Resets the peak.
  const auto peak_kib = [] { return *kernel_figure("/proc/self/status", "VmHWM:"); };
  const uint64_t before = peak_kib();
  save_pattern(pattern, folder / "a.png");
  EXPECT_LT(peak_kib(), before + (16 << 10));
}

}  // namespace
}  // namespace warplife
