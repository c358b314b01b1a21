// The limits that a process is given, on memory and on cores.
#include <gmock/gmock.h>
#include <sched.h>
#include <sys/resource.h>

#include <thread>

#include "app/options/values.hpp"
#include "core/base/error.hpp"
#include "core/base/host_memory.hpp"
#include "core/base/kernel_figures.hpp"
#include "core/life/engine_info.hpp"
#include "tests/commands/invoke.hpp"

namespace warplife {
namespace {

using testing::ContainsRegex;

constexpr uint64_t mebibyte = 1 << 20;

uint64_t held(std::string_view key) { return *kernel_figure("/proc/self/status", key) * 1024; }

TEST(Limits, SizesTakeTheUsualUnits) {
  EXPECT_EQ(parse_memory("512M"), 512 * mebibyte);
  EXPECT_EQ(parse_memory("2g"), 2048 * mebibyte);
  EXPECT_EQ(parse_memory("1.5 GiB"), 1536 * mebibyte);
  EXPECT_EQ(parse_memory("2GB"), 2'000'000'000);
  EXPECT_EQ(parse_memory("3000000"), 3'000'000);
  for (const char* text :
       {"", "G", "512", "-1G", "1,5G", "2X", "2Gx", "inf", "nan", "9999999999T"}) {
    EXPECT_THROW(parse_memory(text), Error) << text;
  }
}

TEST(Limits, ACapLeavesWhatIsNotHeldYet) {
  cap_host_memory(held("VmRSS:") + 64 * mebibyte);
  EXPECT_NEAR(free_host_bytes(), 64 * mebibyte, 8 * mebibyte);
  cap_host_memory(1);
  EXPECT_EQ(free_host_bytes(), 0);
  cap_host_memory(std::nullopt);
}

TEST(Limits, SoDoesALimitOnTheAddressSpace) {
  rlimit before{};
  ASSERT_EQ(getrlimit(RLIMIT_AS, &before), 0);
  const rlimit tight{held("VmSize:") + 64 * mebibyte, before.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_AS, &tight), 0);
  const uint64_t free = free_host_bytes();
  setrlimit(RLIMIT_AS, &before);
  EXPECT_NEAR(free, 64 * mebibyte, 8 * mebibyte);
}

TEST(Limits, RefusalsQuoteWhatTheCapLeaves) {
  const Finished board = invoke(
      {"run", "--memory", "300M", "--engine", "cpu-simd", "--size", "65536", "--generations", "1"});
  EXPECT_EQ(board.status, 1);
  EXPECT_THAT(board.err, ContainsRegex(R"(with [12][0-9][0-9]\.[0-9] MiB free)"));
  const Finished file =
      invoke({"--memory", "200M", "run", "-", "--engine", "cpu-simd", "--generations", "1"},
             "o40000$40000bo!");
  EXPECT_EQ(file.status, 1);
  EXPECT_THAT(file.err, ContainsRegex(R"(with 1?[0-9][0-9]\.[0-9] MiB free)"));
}

TEST(Limits, EveryCommandTakesACap) {
  EXPECT_EQ(invoke({"engines", "--memory", "1G"}).status, 0);
  for (const Finished& finished : {invoke({"--memory", "lots"}), invoke({"bench", "--memory=5"})}) {
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, testing::HasSubstr("--memory: expected a size"));
  }
}

TEST(Limits, ThreadsFollowTheAffinityMask) {
  std::jthread([] {
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
    EXPECT_EQ(EngineOptions().thread_count(), 1);
    EXPECT_EQ(EngineOptions{.threads = 3}.thread_count(), 3);
  }).join();
}

TEST(Limits, AHugeCommentIsNotHeldWhereverItStands) {
  const std::string script = R"({ printf "$1"; head -c 300M /dev/zero | tr '\0' a; } |
                                "$0" run - --memory 500M --engine cpu-simd --generations 0)";
  for (const char* start : {"3o!", "x = 3, y = 1 3o! ", "Hi! [code]x = 3, y = 1 3o!", "3o!\n",
                            "3o!\nx = 1, y = 1\n", "x = 3, y = 1\n3o\n> #C "}) {
    const Finished finished = Process({"sh", "-c", script, WARPLIFE_PROGRAM, start}).wait();
    EXPECT_THAT(finished.out, ContainsRegex("population +3\n")) << start << finished.err;
  }
}

}  // namespace
}  // namespace warplife
