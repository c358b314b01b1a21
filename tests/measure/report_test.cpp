// What is made of measurements: words, files and the bench command.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "app/commands/bench.hpp"
#include "app/commands/bench_table.hpp"
#include "app/commands/window_report.hpp"
#include "core/measure/analysis.hpp"
#include "core/measure/export.hpp"
#include "core/measure/wording.hpp"
#include "cpu/engines.hpp"
#include "tests/measure/fake_engine.hpp"

namespace warplife::measure {
namespace {

using nlohmann::json;

const Machine machine{"Some CPU", "AVX2", 4, GpuInfo{"Card, \"Pro\"", "580.1"},
                      HardwareLimits{1e12, 1e13, 4e-6}};

Measurement timed(std::string engine, double seconds, Workload workload = {}) {
  const Seconds time(seconds);
  return {.engine = std::move(engine),
          .on_gpu = true,
          .spec = {{1000, 500}},
          .timing = Timing{time, time, time, 5, 100},
          .workload = workload};
}

Report mixed_report() {
  const BoardSpec spec{{1000, 500}};
  return {.results = {timed("cpu-array", 0.5),
                      timed("=cmd\xFF", 0.001, {.bytes = 5e8, .operations = 1e9}),
                      {.engine = "bad",
                       .spec = spec,
                       .mismatch = Mismatch{{3, 4}, 1, 0b100'010'011, true}},
                      {.engine = "one", .spec = spec, .obstacle = "no GPU"},
                      {.engine = "two", .spec = spec, .obstacle = "no GPU"}},
          .state = Report::State::finished};
}

bool has(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

TEST(Wording, FiguresHaveThreeDigits) {
  EXPECT_EQ(format_figure(0.00012345), "0.000123");
  EXPECT_EQ(format_figure(9.996), "10.0");
  EXPECT_EQ(format_figure(78901.2), "78901");
  EXPECT_EQ(format_figure(1.234e-30), "1.23e-30");
  EXPECT_EQ(format_figure(9.999e-8), "1.00e-7");
  EXPECT_EQ(format_figure(4.56e300), "4.56e300");
  EXPECT_EQ(format_metric(5.21e13), "52.1 T");
  EXPECT_EQ(format_metric(9.999e8), "1.00 G");
}

TEST(Export, JsonHasTheMachineTheResultsAndTheAbsent) {
  const json all = json::parse(to_json(mixed_report(), machine));
  EXPECT_EQ(all["machine"]["driver"], "580.1");
  EXPECT_EQ(all["machine"]["version"], WARPLIFE_VERSION);
  const json& results = all["results"];
  ASSERT_EQ(results.size(), 3);
  EXPECT_EQ(results[1]["ms_per_generation"], 1);
  EXPECT_EQ(results[1]["cells_per_second"], 5e8);
  EXPECT_EQ(results[1]["speed_up"], 500);
  EXPECT_EQ(results[1]["bound_by"], "memory");
  for (const char* half : {"share_of_limit", "useful_share", "waiting_share", "memory_busy"}) {
    EXPECT_DOUBLE_EQ(results[1].at(half).get<double>(), 0.5) << half;
  }
  EXPECT_EQ(results[2]["verified"], false);
  EXPECT_TRUE(results[2]["rank"].is_null());
  EXPECT_EQ(all["skipped"][1]["reason"], "no GPU");
}

TEST(Export, ASprintHasItsLengthInDigitsAndNoCellsASecond) {
  Measurement sprint = timed("hashlife", 1e-33);
  sprint.method = Method::sprints;
  sprint.timing->generations_per_batch = power_of_two(100);
  const Report report{.results = {sprint}};
  const std::string text = to_json(report, machine);
  EXPECT_TRUE(has(text, "\"generations_per_batch\": 1267650600228229401496703205376,"));
  EXPECT_TRUE(has(to_csv(report, machine), ",1267650600228229401496703205376,"));
  const json result = json::parse(text)["results"][0];
  EXPECT_DOUBLE_EQ(result["ms_per_generation"], 1e-30);
  for (const char* field : {"cells_per_second", "bytes_per_generation", "bound_by"}) {
    EXPECT_TRUE(result.at(field).is_null()) << field;
  }
}

TEST(Export, ASprintSaysWhereItBeganAndWhatItCounted) {
  Measurement sprint = timed("tiles", 1e-5);
  sprint.method = Method::sprints;
  sprint.generation = 4000;
  sprint.counts = TileCounts{.awake = 3, .asleep = 1200, .bytes = 64};
  const Report report{.results = {timed("cpu-array", 0.5), sprint}};
  const json results = json::parse(to_json(report, machine))["results"];
  EXPECT_TRUE(results[0].at("from_generation").is_null() && results[0].at("counts").is_null());
  EXPECT_EQ(results[1]["from_generation"], 4000);
  EXPECT_EQ(results[1]["counts"],
            (json{{"tiles_awake", 3}, {"tiles_asleep", 1200}, {"bytes", 64}}));
  EXPECT_TRUE(results[1].at("cells_per_second").is_null() && results[1].at("bound_by").is_null());
  EXPECT_TRUE(has(bench_table(report, machine), "to 3 tiles awake and 1,200 asleep"));
}

TEST(Wording, AFigureSaysWhetherItIsColdAndWhereItIsFrom) {
  Measurement result = timed("tiles", 1);
  result.generation = 4000;
  result.method = Method::sprints;
  EXPECT_EQ(method_in_brief(result), "cold, over 100 from generation 4,000");
  result.method = Method::own_steps;
  EXPECT_EQ(method_in_brief(result), "warm, as it ran from generation 4,000");
}

TEST(Wording, AMoveSaysWhy) {
  EngineMove move{.from = "fused", .to = "sparse", .generation = 4608, .speed_up = 3.1};
  EXPECT_EQ(describe(move), "Left fused at generation 4,608, to go 3.10× as fast.");
  move.why = EngineMove::Why::no_room;
  EXPECT_EQ(describe(move), "Left fused at generation 4,608, as it had no room.");
}

TEST(Export, JsonIsLaidOutAsTheLibraryWould) {
  const Json value = Json::parse(R"({"a\"": [1, {"b": null}, [], {}], "c": "\n", "d": 0.5})");
  EXPECT_EQ(dump(value), value.dump());
  EXPECT_EQ(dump(value, Layout::indented), value.dump(2));
}

TEST(Export, CsvQuotesTextAndDefusesFormulas) {
  const std::string csv = to_csv(mixed_report(), machine);
  EXPECT_TRUE(csv.starts_with("engine,width,height,edges,rule,ms_per_generation,"));
  EXPECT_TRUE(has(csv, "\ncpu-array,1000,500,torus,B3/S23,500.0,1000000.0,true,"));
  EXPECT_TRUE(has(csv, "\n'=cmd"));
  EXPECT_TRUE(has(csv, ",\"Card, \"\"Pro\"\"\",580.1,"));
  EXPECT_EQ(std::ranges::count(csv, '\n'), 4);
}

TEST(Export, TheWindowsCsvDefusesFormulasToo) {
  WindowRun run{.headless = mixed_report().results.front(), .frame_ms = {4}, .elapsed = Seconds(1)};
  run.headless.engine = "=a,b.cu";
  const std::string csv = window_report({run}, {.style = OutputStyle::csv});
  EXPECT_TRUE(csv.starts_with("engine,width,height,cells_per_second,window_width,"));
  EXPECT_TRUE(has(csv, "\n\"'=a,b.cu\",1000,500,1000000.0,"));
}

TEST(Bench, TableSaysWhatBoundsWhatIsWrongAndWhatIsAbsent) {
  const std::string table = bench_table(mixed_report(), machine);
  EXPECT_TRUE(has(table, "500x  memory: 50% useful, 50% waiting\n"));
  EXPECT_TRUE(has(table, "column 3, row 4 should be alive; its neighbourhood was o../.o./.oo\n"));
  EXPECT_TRUE(has(table, "one, two: no GPU\n"));
}

// What bench prints, and its error if it fails.
std::pair<std::string, std::string> run_bench(const BenchOptions& options,
                                              const EngineTable& table) {
  std::string failure;
  testing::internal::CaptureStdout();
  try {
    bench(options, table);
  } catch (const Error& error) {
    failure = error.what();
  }
  return {testing::internal::GetCapturedStdout(), failure};
}

TEST(Bench, VerifiesAndTimesTheCpuEnginesAtEachSize) {
  const auto [output, failure] = run_bench(
      {.sizes = {{64, 64}, {100, 33}, {64, 64}}, .style = OutputStyle::json}, cpu::engines());
  EXPECT_EQ(failure, "");
  const json all = json::parse(output);
  ASSERT_EQ(all["results"].size(), 4);
  for (const json& result : all["results"]) EXPECT_EQ(result["verified"], true);
  EXPECT_EQ(all["results"].back()["engine"], "cpu-simd");
  EXPECT_EQ(all["results"].back()["height"], 33);
  EXPECT_EQ(all["shift_costs"].size(), 2);
}

TEST(Bench, TimesHashlifeOnlyByNameAndOnABoardThatItRuns) {
  BenchOptions options{.engines = {"hashlife"}, .sizes = {{32, 16}}, .style = OutputStyle::json};
  const auto [output, failure] = run_bench(options, cpu::engines());
  EXPECT_EQ(failure, "");
  EXPECT_EQ(json::parse(output)["results"].at(0)["verified"], true);
  options.sizes = {{30, 16}};
  EXPECT_TRUE(has(run_bench(options, cpu::engines()).second, "powers of two"));
}

TEST(Bench, FailsForAWrongEngineAfterPrintingIt) {
  FakeBench fakes;
  const Fake wrong{.after = [](Engine& engine, Advanced&) { flip(engine, {}); }};
  const auto [output, failure] = run_bench({.sizes = {{8, 8}}}, {fakes.row(wrong)});
  EXPECT_TRUE(has(output, "WRONG"));
  EXPECT_TRUE(failure.starts_with("fake is wrong"));
}

TEST(Bench, RefusesANamedEngineThatCannotRunBeforeAllocating) {
  FakeBench fakes;
  const auto [output, failure] = run_bench({.engines = {"fake"}, .sizes = {{8, 8}, {99, 99}}},
                                           {fakes.row({.free_bytes = 100})});
  EXPECT_EQ(output, "");
  EXPECT_TRUE(failure.starts_with("fake cannot run: a 99x99 board needs"));
  EXPECT_EQ(fakes.allocations, 0);
}

}  // namespace
}  // namespace warplife::measure
