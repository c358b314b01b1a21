// Replays the fuzzer's seeds through its checks, which abort when one fails.
#include <gtest/gtest.h>

#include <filesystem>

#include "core/formats/formats.hpp"
#include "core/life/rules/notations.hpp"
#include "core/life/rules/text.hpp"
#include "tests/support/scratch_folder.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace warplife {
namespace {

// In a buffer of its own, so that a sanitizer sees a read past its end.
void replay(std::string_view text) {
  const std::vector<uint8_t> bytes(text.begin(), text.end());
  LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
}

void replay_with_damage(const std::string& seed) {
  constexpr size_t most_cuts = 200;
  replay(seed);
  for (size_t cut = 0; cut < std::min(seed.size(), most_cuts); ++cut) {
    replay(seed.substr(0, cut));
    replay(std::string(seed).erase(cut, 1));
  }
}

// The checks pass over whatever is refused, so these three tests see to it that a whole seed is
// not.
TEST(Seeds, FarCellsPassTheChecksToo) {
  for (const char* seed :
       {"#CXRLE Pos=-99999999999999999999,5 Gen=99999999999999999999\n3o99999999999999999999b2o!",
        "bo99999999999999999999$b99999999999999999999o3bo$o!",
        "#Life 1.05\n#P -99999999999999999999 0\n*.*\n#P 3 99999999999999999999\n**",
        "#Life 1.06\n1 2\n#R 99999999999999999999 1\n-5 -99999999999999999999\n3 4"}) {
    EXPECT_NO_THROW(parse_pattern(seed)) << seed;
    replay_with_damage(seed);
  }
}

TEST(Seeds, RulesPassTheChecksToo) {
  std::vector<std::string> seeds = {"R2,C3,S2,4-5,B3,5,N@5ABA5A:T3,9",
                                    "R5,C0,M1,S34..58,B34..45,NC", "B2/S34/C12H",
                                    "MAPARYXfg==History"};
  for (const rules::Notation& notation : rules::notation_table()) {
    seeds.emplace_back(notation.example);
  }
  for (const std::string& seed : seeds) {
    EXPECT_NO_THROW(parse_rule_and_grid(seed)) << seed;
    replay_with_damage(seed);
  }
}

TEST(Seeds, RuleFilesPassTheChecksToo) {
  for (const char* seed :
       {("@TABLE\nn_states:3\nneighborhood:hexagonal\nsymmetries:rotate3\n01200002\nvar a={1,2}\n"
         "0,a,a,0,0,0,0,a\n@COLORS\n1 2 3 4\n1 2 3 4 5 6\n@NAMES\n1 one"),
        "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3"}) {
    EXPECT_NO_THROW(parse_rule("Seed", {.enclosed = [=](std::string_view) { return seed; }}));
    replay_with_damage(seed);
  }
}

TEST(Seeds, PassTheChecksWholeCutShortAndWithAByteMissing) {
  int seeds = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(WARPLIFE_SOURCE_DIR "/tests/commands/cases")) {
    SCOPED_TRACE(file.path());
    replay_with_damage(contents_of(file.path()));
    ++seeds;
  }
  EXPECT_GE(seeds, 41);
}

}  // namespace
}  // namespace warplife
