#include "app/commands/bench_file.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cpu/engines.hpp"
#include "tests/commands/invoke.hpp"
#include "tests/simulation/fixtures.hpp"

namespace warplife {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

class BenchFile : public testing::Test {
 protected:
  // Returns what it printed, and keeps its error.
  Json bench(std::string_view pattern, const EngineTable& engines) {
    options.board.file = folder.write("in.rle", pattern);
    testing::internal::CaptureStdout();
    try {
      bench_file(options, engines);
    } catch (const Error& error) {
      failure = error.what();
    }
    return Json::parse(testing::internal::GetCapturedStdout());
  }

  ScratchFolder folder;
  BenchFileOptions options{.bench = {.style = OutputStyle::json}, .generations = 1103};
  std::string failure;
  std::shared_ptr<PretendGpu> gpu = std::make_shared<PretendGpu>();
  EngineInfo hashlife = find_engine(cpu::engines(), "hashlife");
};

TEST_F(BenchFile, OnlyADenseEngineHasCellsASecond) {
  const Finished finished = invoke({"bench", "-", "--generations", "1103", "--engine", "hashlife",
                                    "--engine", "cpu-simd", "--threads", "1", "--json"},
                                   "b2o$2o$bo!");
  ASSERT_EQ(finished.status, 0) << finished.err;
  const Json results = Json::parse(finished.out)["results"];
  ASSERT_EQ(results.size(), 2);
  for (const Json& result : results) {
    EXPECT_EQ(result["population"], 116);
    EXPECT_GT(result["seconds"], 0);
    EXPECT_EQ(result["cells_per_second"].is_null(), result["engine"] == "hashlife");
  }
}

TEST_F(BenchFile, CellsASecondCountTheWholeGrid) {
  const Json result =
      bench("x = 3, y = 1, rule = B3/S23:T50,20\n3o!", cpu::engines())["results"][0];
  EXPECT_NEAR(result["cells_per_second"].get<double>() * result["seconds"].get<double>(),
              50 * 20 * 1103, 1e-3);
}

TEST_F(BenchFile, TheTableAndCsvHaveExactFigures) {
  for (const char* style : {"--csv", "--threads=1"}) {
    EXPECT_THAT(
        invoke({"bench", "xq4_153", "--generations", "2^70", "--engine", "hashlife", style}).out,
        HasSubstr("1180591620717411303424"));
  }
}

TEST_F(BenchFile, EnginesThatDisagreeAreAnError) {
  gpu->wrong = true;
  EXPECT_EQ(bench("3o!", {hashlife, pretend_engine(gpu)})["results"].size(), 2);
  EXPECT_THAT(failure, testing::ContainsRegex("disagree: hashlife .* 1x3 .* but pretend .* 3x1"));
}

TEST_F(BenchFile, AnEngineThatCannotRunIsListedUnlessItWasNamed) {
  const char* far_apart = "3o100000000$100000000b3o!";
  const Json all = bench(far_apart, cpu::engines());
  EXPECT_EQ(failure, "");
  EXPECT_EQ(all["results"].at(0)["population"], 6);
  EXPECT_THAT(all["skipped"].at(1)["reason"].get<std::string>(), HasSubstr("needs"));

  const Finished named =
      invoke({"bench", "-", "--generations", "1", "--engine", "cpu-simd"}, far_apart);
  EXPECT_EQ(named.status, 1);
  EXPECT_THAT(named.err, HasSubstr("cpu-simd cannot run"));
}

TEST_F(BenchFile, OnlyAnEngineThatWasNotNamedIsGivenUpOn) {
  gpu->lazy = true;
  options.generations = 50;
  options.patience = Seconds(1e-4);
  const Json skipped = bench("2o$2o!", {pretend_engine(gpu)})["skipped"].at(0);
  EXPECT_THAT(skipped["reason"].get<std::string>(), HasSubstr("over 0.0001 s"));
  EXPECT_EQ(skipped["generations"], gpu->generations.load());
  EXPECT_EQ(std::exchange(failure, ""), "no engine finished");

  options.bench.engines = {"pretend"};
  EXPECT_EQ(bench("2o$2o!", {pretend_engine(gpu)})["results"].at(0)["generations"], 50);
  EXPECT_EQ(failure, "");
}

}  // namespace
}  // namespace warplife
