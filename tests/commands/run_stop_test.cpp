// What `run` leaves behind when a signal or a fixed limit ends it.
#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "app/commands/run.hpp"
#include "app/process/interruption.hpp"
#include "core/base/atomic_file.hpp"
#include "core/base/error.hpp"
#include "core/formats/formats.hpp"
#include "cpu/engines.hpp"
#include "tests/commands/invoke.hpp"
#include "tests/commands/pretend_terminal.hpp"
#include "tests/simulation/fixtures.hpp"

namespace warplife {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using Words = std::vector<std::string>;

// The bar shows this only once the board has advanced.
constexpr const char* under_way = "0%  generation [1-9]";

TEST(RunStop, EachSignalSavesWhatWasReached) {
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    const ScratchFolder folder;
    const PretendTerminal terminal;
    Process process(
        {"env", "--default-signal", WARPLIFE_PROGRAM, "run", "-", "--size", "8", "--engine",
         "cpu-simd", "--generations", "10^15", "--output", folder / "a.rle"},
        "bo$2bo$3o!", terminal.path());
    terminal.await(under_way);
    kill(process.id(), signal);
    terminal.await("interrupted");
    EXPECT_EQ(process.wait().status, 1);

    // A glider goes round this torus in 32 generations.
    const Pattern saved = load_pattern(folder / "a.rle").pattern;
    EXPECT_GT(saved.generation, 0);
    EXPECT_EQ(saved.cells.bitmap(centred(Size{8, 8})),
              oracle(picture(".o./..o/ooo").crop({-3, -3, 8, 8}), Edges::torus, Rule(),
                     modulo(saved.generation, 32)));
  }
}

// Seeds never settles, and never repeats.
const Words seeds = {"run", "--rule", "B2/S", "--edges", "open", "--size", "64"};

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

void expect_exact_seeds(const std::filesystem::path& file) {
  const Pattern saved = load_pattern(file).pattern;
  EXPECT_GT(saved.generation, 0);
  const Finished dense = invoke(seeds + Words{"--engine", "cpu-simd", "--output", "-",
                                              "--generations", saved.generation.get_str()});
  EXPECT_TRUE(saved == parse_pattern(dense.out).pattern) << saved.generation;
}

TEST(RunStop, ASignalStopsHashlifeAtAnExactGeneration) {
  const ScratchFolder folder;
  const PretendTerminal terminal;
  Process process(
      Words{"env", "--default-signal", WARPLIFE_PROGRAM} + seeds +
          Words{"--engine", "hashlife", "--generations", "10^15", "--output", folder / "a.mc"},
      "", terminal.path());
  terminal.await(under_way);
  kill(process.id(), SIGTERM);
  terminal.await("interrupted");
  EXPECT_THAT(process.wait().out, HasSubstr("hashlife"));
  expect_exact_seeds(folder / "a.mc");
}

TEST(RunStop, APatternThatOutgrowsHashlifesMemoryIsSavedExactly) {
  const ScratchFolder folder;
  const RunOptions options{.board = {.size = Size{64, 64}, .edges = Edges::open, .rule = "B2/S"},
                           .engine = {.name = "hashlife", .options = {.memory = 1 << 20}},
                           .generations = power_of_two(50),
                           .output = folder / "a.rle"};
  EXPECT_THAT([&] { run_board(options, cpu::engines()); },
              testing::ThrowsMessage<Error>(testing::ContainsRegex(
                  "does not fit in hashlife's memory budget.*; stopped at generation [1-9][0-9]+, "
                  "and saved it to .*a.rle$")));
  expect_exact_seeds(folder / "a.rle");
}

TEST(RunStop, NohupIsRespected) {
  const auto before = std::signal(SIGHUP, SIG_IGN);
  const Interruption interruption;
  EXPECT_EQ(std::signal(SIGHUP, before), SIG_IGN);
}

TEST(RunStop, ASecondCtrlCEndsASaveAndLeavesOnlyTheOldFile) {
  const ScratchFolder folder;
  const std::filesystem::path file = folder.write("a.rle", "old");
  const auto save_for_ever = [&] {
    alarm(60);
    const Interruption interruption;
    write_atomically(file, [](const ByteSink& sink) {
      while (true) {
        sink("new");
        raise(SIGINT);
        std::this_thread::sleep_for(100ms);
      }
    });
  };
  EXPECT_EXIT(save_for_ever(), testing::ExitedWithCode(1), "interrupted again");
  EXPECT_EQ(contents_of(file), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(RunStop, AFailedAllocationSavesTheExactGeneration) {
  const ScratchFolder folder;
  const auto gpu = std::make_shared<PretendGpu>();
  EngineTable engines = table_with(gpu);
  engines.back().factory = [gpu, make = engines.back().factory](const BoardSpec& spec,
                                                                const EngineOptions& options) {
    if (gpu->engines_made == 2) throw std::bad_alloc();
    return make(spec, options);
  };
  const RunOptions options{.board = {.file = "xq4_153"},
                           .engine = {.name = "pretend"},
                           .generations = 1'000'000,
                           .output = folder / "a.rle"};
  EXPECT_THAT([&] { run_board(options, engines); },
              testing::ThrowsMessage<Error>(HasSubstr("saved it")));
  const Pattern saved = load_pattern(folder / "a.rle").pattern;
  const Pattern start = load_pattern("xq4_153").pattern;
  EXPECT_GT(saved.generation, 0);
  EXPECT_EQ(saved.cells, oracle_on_plane(start.cells, Rule(), to_int64(saved.generation)));
}

TEST(RunStop, AGliderStopsAtTheEdgeOfThePlaneInAFileThatOpens) {
  const Int far = power_of_two(limit_exponent) - 200;
  const ScratchFolder folder;
  for (const char* engine : {"cpu-simd", "hashlife"}) {
    for (const Cells& start : {Cells(glider, {far, 0}), Cells(glider, {0, far}),
                               Cells(glider.turned(Turn::flip_x), {-far, 0}),
                               Cells(glider.turned(Turn::flip_y), {0, -far})}) {
      const Finished finished = invoke(
          {"run", "-", "--engine", engine, "--generations", "2000", "--output", folder / "a.rle"},
          to_rle({.cells = start}));
      EXPECT_EQ(finished.status, 1);
      EXPECT_THAT(finished.err, HasSubstr("2^1020"));
      const Pattern saved = load_pattern(folder / "a.rle").pattern;
      EXPECT_NEAR(to_double(saved.generation), 4 * 200, 16);
      EXPECT_EQ(saved.cells, oracle_on_plane(start, Rule(), to_int64(saved.generation)));
      EXPECT_EQ(invoke({"run", folder / "a.rle", "--generations", "0"}).status, 0);
    }
  }
}

TEST(RunStop, TheLastGenerationIsSaved) {
  const Int last = power_of_two(limit_exponent);
  const Finished finished = invoke({"run", "-", "--generations", "2000", "--output", "-"},
                                   to_rle({.cells = Cells(block), .generation = last - 100}));
  EXPECT_THAT(finished.err, HasSubstr("2^1020"));
  EXPECT_THAT(finished.err, HasSubstr("wrote it to the standard output"));
  EXPECT_EQ(parse_pattern(finished.out).pattern.generation, last);
}

TEST(RunStop, AFirstCtrlCAfterAnotherSignalDoesNotEndASave) {
  const auto signal_twice = [] {
    {
      std::signal(SIGHUP, SIG_DFL);
      const Interruption interruption;
      for (const int signal : {SIGHUP, SIGTERM, SIGINT}) {
        raise(signal);
        std::this_thread::sleep_for(100ms);
      }
    }
    std::_Exit(0);
  };
  EXPECT_EXIT(signal_twice(), testing::ExitedWithCode(0), "");
}

TEST(RunStop, ItSaysThatItSavedThoughTheReportHasNowhereToGo) {
  const ScratchFolder folder;
  const PretendTerminal terminal;
  Process process({"env", "--default-signal", "sh", "-c", R"(exec "$@" >/dev/full)", "sh",
                   WARPLIFE_PROGRAM, "run", "xs4_33", "--engine", "cpu-simd", "--generations",
                   "10^15", "--output", folder / "a.rle"},
                  "", terminal.path());
  terminal.await(under_way);
  kill(process.id(), SIGHUP);
  terminal.await("interrupted.*and saved it to .*a.rle");
  EXPECT_EQ(process.wait().status, 1);
}

}  // namespace
}  // namespace warplife
