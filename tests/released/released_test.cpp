// What the first release printed and saved, asked again of today's program. These tests see only
// the process, so that no change inside it is a reason to edit them. WARPLIFE_PROGRAM names a
// program in place of the one just built.
#include <gmock/gmock.h>

#include <cstdlib>
#include <regex>

#include "tests/released/golden.hpp"
#include "tests/support/process.hpp"

namespace warplife::released {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::StartsWith;

bool has(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

std::string replaced(const std::string& text, const char* pattern, const char* with) {
  return std::regex_replace(text, std::regex(pattern), with);
}

// Works in a copy of the golden folder.
class Released : public testing::Test {
 protected:
  Released() {
    std::filesystem::copy(golden_folder, folder_.path(), std::filesystem::copy_options::recursive);
  }

  // The arguments are as typed to a shell.
  Finished invoke(const std::string& arguments) const {
    const char* other = std::getenv("WARPLIFE_PROGRAM");
    return Process({"env", "-C", folder_.path(), hide_gpu, "HOME=" + folder_.path().string(),
                    "XDG_CONFIG_HOME=", "XDG_STATE_HOME=",
                    "XDG_RUNTIME_DIR=" + folder_.path().string(), "sh", "-c", "\"$0\" " + arguments,
                    std::filesystem::absolute(other != nullptr ? other : WARPLIFE_PROGRAM)})
        .wait();
  }

  std::string output_of(const std::string& arguments) const {
    const Finished finished = invoke(arguments);
    EXPECT_EQ(finished.status, 0) << arguments << "\n" << finished.err;
    return finished.out;
  }

  // Returns the file's bytes, with gzip undone.
  std::string save(const std::string& run, const std::string& name) const {
    std::filesystem::remove(folder_ / name);
    output_of("run " + run + " --output " + name);
    if (!name.ends_with(".gz")) return contents_of(folder_ / name);
    return Process({"gzip", "-dc", folder_ / name}).wait().out;
  }

  std::string convert(const std::string& file, const std::string& extension) const {
    return save(file + " --generations 0", "converted" + extension);
  }

 private:
  ScratchFolder folder_;
};

struct Exchange {
  std::string arguments;
  std::string output;
};

// Each "$ warplife ARGUMENTS" in the file is followed by what that printed.
std::vector<Exchange> transcript(const std::string& name) {
  const std::string prompt = "$ warplife ";
  std::vector<Exchange> exchanges;
  for (const std::string& line : lines_of(golden(name))) {
    if (line.starts_with(prompt)) {
      exchanges.push_back({line.substr(prompt.size()), ""});
    } else {
      exchanges.at(exchanges.size() - 1).output += line + "\n";
    }
  }
  return exchanges;
}

TEST_F(Released, RunPrintsTheSameText) {
  for (const auto& [arguments, then] : transcript("run-text.txt")) {
    const auto fixed_part = [named = has(arguments, "--engine")](const std::string& text) {
      const std::string untimed = replaced(text, "(\ntime +)[0-9][-+,.e0-9]*", "$1N");
      return named ? untimed : replaced(untimed, "(\nengine +)\\S+", "$1NAME");
    };
    // Every engine of the release dropped a History file's marks. Those with two states still do.
    const char* engine = has(arguments, "history.rle") ? " --engine cpu-simd" : "";
    EXPECT_EQ(fixed_part(output_of(arguments + engine)), fixed_part(then)) << arguments;
  }
}

TEST_F(Released, RunPrintsTheSameJson) {
  for (const auto& [arguments, output] : transcript("run-json.txt")) {
    Json then = Json::parse(output);
    if (has(arguments, "LifeHistory")) then["rule"] = "LifeHistory";  // The release ran its base.
    Names free = {"ms_per_generation"};
    const bool named = has(arguments, "--engine");
    if (!named) free.insert("engine");
    if (then.at("edges") == "open") free.insert({"width", "height"});

    const std::string now = output_of(arguments);
    ASSERT_EQ(lines_of(now).size(), 1U) << arguments;
    EXPECT_TRUE(keeps(Json::parse(now), then, free)) << arguments;
    // Its width and height are never free.
    EXPECT_TRUE(keeps(Json::parse(now).at("bounds"), then.at("bounds"))) << arguments;
  }
}

TEST_F(Released, ListsTheSameEngines) {
  EXPECT_TRUE(keeps_file(output_of("engines --json"), "engines.json", {"reason"}));

  // The files come from a build without CUDA, which did not know the GPU engines' rules.
  const auto rows = [](const std::string& table) {
    return lines_of(replaced(replaced(table, "\\S+ +unavailable: .+", "unavailable"), " +", " "));
  };
  const std::vector<std::string> now = rows(output_of("engines"));
  const std::vector<std::string> then = rows(golden("engines.txt"));
  EXPECT_EQ(now.at(0), then.at(0));
  EXPECT_THAT(now, testing::IsSupersetOf(then));
}

TEST_F(Released, BenchPrintsTheSameFields) {
  const std::pair<std::string, std::string> benches[] = {
      {"sweep", "bench --size 64 --size 96x80"},
      {"skipping", "bench --size 64 --rule B2-a/S12 --edges clamp"},
      {"named", "bench --engine cpu-array --engine cpu-simd --size 64 --edges dead --threads 1"},
  };
  for (const auto& [name, arguments] : benches) {
    EXPECT_TRUE(keeps_file(output_of(arguments + " --json"), "bench/" + name + ".json", measured));
    EXPECT_TRUE(keeps_file(output_of(arguments + " --csv"), "bench/" + name + ".csv", measured));
  }
}

TEST_F(Released, BenchTakesTheInstructionSetThatItReports) {
  const std::string bench = "bench --engine cpu-simd --size 64";
  const Json machine = Json::parse(output_of(bench + " --threads 1 --json")).at("machine");
  EXPECT_EQ(machine.at("threads"), 1);
  const std::string simd = machine.at("simd");
  EXPECT_THAT(output_of(bench + " --simd " + simd),
              testing::AllOf(HasSubstr(simd), HasSubstr("64x64, torus, B3/S23"),
                             ContainsRegex("\ncpu-simd +[0-9]")));
}

TEST_F(Released, EveryCommandKeepsItsFlags) {
  const std::string board = "--size --edges --rule --random --seed --engine ";
  const std::pair<std::string, std::string> commands[] = {
      {"", board + "--kernel --paused"},
      {"run", board + "--generations --output --json"},
      {"bench", "--engine --size --rule --edges --simd --kernel --window --json --csv"},
      {"engines", "--json"},
  };
  for (const auto& [command, flags] : commands) {
    const std::string help = output_of(command + " --help");
    EXPECT_EQ(output_of(command + " -h"), help);
    std::istringstream words(flags + " --threads --version");
    for (std::string flag; words >> flag;) EXPECT_THAT(help, HasSubstr(flag + " ")) << command;
    EXPECT_THAT(output_of(command + " --version"), ContainsRegex("^warplife [0-9]+\\.[0-9]+\\."));
  }
  output_of("engines --threads 1");
}

struct Failure {
  std::string arguments;
  int status;
  std::string cause;
};

const Failure failures[] = {
    // These are well formed, and lack only a display or a GPU.
    {"--size 64x48 --edges clamp --rule HighLife --random 0.5 --seed 3 --engine cpu-simd "
     "--kernel a.cu --kernel b.cu --paused --threads 1",
     1, "display"},
    {"given/acorn.rle", 1, "display"},
    {"bench --window --size 64", 1, "display"},
    {"bench --kernel a.cu --kernel b.cu", 1, "a.cu"},
    {"run --engine fused --generations 1", 1, "fused"},

    {"run missing.rle --generations 1", 1, "missing.rle"},
    {"run given/broken.rle --generations 1", 1, "'?'"},
    {"run given/acorn.rle --size 4 --generations 1", 1, "7x3"},
    {"run xq4_153 --generations 1 --output missing/a.rle", 1, "missing"},
    {"run xq4_153 --generations 1 --output a.unknown", 1, ".unknown"},
    {"run --size 1073741824 --engine cpu-simd --generations 1", 1, "memory"},
    {"run --size 64 --rule B2-a/S12 --engine cpu-array --generations 1", 1, "cpu-array"},
    {"bench --size 64 --rule B2-a/S12 --engine cpu-array", 1, "cpu-array"},

    {"--nonsense", 2, "--nonsense"},
    {"--engine nonsense", 2, "nonsense"},
    {"run", 2, "--generations"},
    {"run --generations many", 2, "--generations"},
    {"run --generations 1 --nonsense", 2, "--nonsense"},
    {"run --generations 1 --engine nonsense", 2, "nonsense"},
    {"run --generations 1 --size 0", 2, "--size"},
    {"run --generations 1 --edges nonsense", 2, "--edges"},
    {"run --generations 1 --rule B9/S23", 2, "--rule"},
    {"run --generations 1 --random 1.5", 2, "--random"},
    {"run --generations 1 --seed 18446744073709551616", 2, "--seed"},
    {"run --generations 1 --threads many", 2, "--threads"},
    {"run xq4_153 --generations 1 --seed 1", 2, "--seed"},
    {"run xq4_153 --generations 1 --json --output -", 2, "--json"},
    {"bench --json --csv", 2, "--csv"},
    {"bench --engine nonsense", 2, "nonsense"},
    {"bench --simd nonsense", 2, "--simd"},
    {"engines --nonsense", 2, "--nonsense"},
};

TEST_F(Released, FailsWithTheSameStatusAndOneLineThatNamesTheCause) {
  for (const auto& [arguments, status, cause] : failures) {
    SCOPED_TRACE(arguments);
    const Finished finished = invoke(arguments);
    EXPECT_EQ(finished.status, status);
    EXPECT_EQ(finished.out, "");
    EXPECT_THAT(lines_of(finished.err), testing::ElementsAre(HasSubstr(cause)));
  }
}

// The release ran each of these with --output saved/NAME.EXTENSION, for every extension.
const std::pair<std::string, std::string> boards[] = {
    {"open", "given/described.rle --generations 150"},
    {"far", "given/far.rle --generations 24"},
    {"clamp", "given/described.rle --size 21x16 --edges clamp --rule B3/S2-i34q --generations 9"},
    {"dead", "--size 33x20 --edges dead --seed 5 --rule MAPARYXfhZofugWaH7oaIDogA --generations 3"},
    {"torus", "--size 75x31 --seed 7 --generations 20"},
    {"empty", "--size 10x7 --random 0 --generations 2"},
};

// It also gzipped one board.
Names endings(const std::string& board) { return board == "dead" ? Names{"", ".gz"} : Names{""}; }

TEST_F(Released, SavesTheSameFiles) {
  for (const auto& [name, run] : boards) {
    SCOPED_TRACE(name);
    const std::string saved = "saved/" + name;
    for (const std::string& gz : endings(name)) {
      EXPECT_EQ(save(run, "a.rle" + gz), golden(saved + ".rle"));
      EXPECT_EQ(save(run, "a.cells" + gz), golden(saved + ".cells"));
      // A tree may number its nodes in any order, and a picture be compressed in any way.
      EXPECT_THAT(save(run, "a.mc" + gz), StartsWith("[M2]"));
      EXPECT_EQ(convert("a.mc" + gz, ".rle"), golden(saved + ".rle"));
      EXPECT_THAT(save(run, "a.png" + gz), StartsWith("\x89PNG"));
      EXPECT_EQ(convert("a.png" + gz, ".rle"), convert(saved + ".png", ".rle"));
    }
  }
}

// RLE holds all that a board has, so a file is whole if it turns into the release's RLE.
TEST_F(Released, OpensItsFilesWhole) {
  for (const auto& [name, run] : boards) {
    SCOPED_TRACE(name);
    const std::string saved = "saved/" + name;
    const std::string cells = golden(saved + ".cells");
    const auto rows = [](const std::string& text) { return replaced(text, "!.*\n", ""); };
    for (const std::string& gz : endings(name)) {
      const auto file = [&](const char* extension) { return (saved + extension).append(gz); };
      EXPECT_EQ(convert(file(".rle"), ".rle"), golden(saved + ".rle"));
      EXPECT_EQ(convert(file(".mc"), ".rle"), golden(saved + ".rle"));
      EXPECT_EQ(convert(file(".cells"), ".cells"), cells);
      EXPECT_EQ(rows(convert(file(".png"), ".cells")), rows(cells));
    }
  }
}

}  // namespace
}  // namespace warplife::released
