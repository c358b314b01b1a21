// Files cost by their content. Whatever touched the empty space of these would never end.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "core/base/host_memory.hpp"
#include "core/formats/formats.hpp"
#include "core/formats/limits.hpp"
#include "tests/formats/as_tree.hpp"
#include "tests/formats/refusal.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Int far() { return parse_generations("10^30"); }
Int limit() { return power_of_two(limit_exponent); }
Cells read(std::string_view text) { return parse_pattern(text).pattern.cells; }

Cells filled(std::initializer_list<Box> boxes) {
  Cells all;
  for (const Box& box : boxes) all = all.blended(Cells::alive(box), Blend::add);
  return all;
}

Cells at_origin(const Cells& cells) { return cells.moved(-cells.frame().corner()); }

// Each node is four of the one before it, from a leaf with a blinker in its top row.
std::string blinker_field(int level) {
  std::string text = "[M2]\n***$\n";
  for (int above = 4; above <= level; ++above) {
    text += fmt::format("{0} {1} {1} {1} {1}\n", above, above - 3);
  }
  return text;
}

TEST(Sparse, TwoBlinkersAnyDistanceApartAreReadInEveryFormatThatCanSaySo) {
  for (const Int& gap : {Int(9'000'000), Int(formats::max_run - 1), Int(formats::max_run + 1),
                         power_of_two(63), far(), Int(limit() - 2)}) {
    const Cells expected = filled({{0, 0, 3, 1}, {gap, gap, 3, 1}});
    for (const std::string& text :
         {fmt::format("#CXRLE Pos=0,0\n3o{0}${0}b3o!", gap),
          fmt::format("#Life 1.05\n***\n#P {0} {0}\n***", gap),
          fmt::format("{0} {0}\n0 0\n1 0\n#R {0} {0}\n1 0\n2 0\n#R\n2 0", gap)}) {
      EXPECT_TRUE(read(text) == expected) << text;
    }
    EXPECT_TRUE(at_origin(read(fmt::format("#MCell\n#L 3A{0}${0}.3A", gap))) == expected);
    EXPECT_EQ(read(fmt::format("x = {}, y = {}\n3o{}${}b3o!", Int(gap + 3), Int(gap + 1), gap, gap))
                  .frame(),
              centred(expected.frame()));
  }
}

TEST(Sparse, APictureMayBeMostlyEmpty) {
  const std::string text = "!\nO" + std::string(100'000, '\n') + "999999999.O";
  EXPECT_TRUE(at_origin(read(text)) == filled({{0, 0, 1, 1}, {999'999'999, 100'000, 1, 1}}));
}

TEST(Sparse, RunsOfAnySizeLandWhereTheyShould) {
  std::mt19937_64 random(4);
  for (int round = 0; round < 60; ++round) {
    const int most_bits = std::array{7, 20, 59, 130}[round % 4];
    std::string text = "#CXRLE Pos=0,0\n";
    Cells expected;
    Place next;
    for (int item = 0; item < 30; ++item) {
      const Int count = (Int(random() % 2) << random() % most_bits) + 1 + random() % 40;
      const char tag = "ooobb$"[random() % 6];
      text += fmt::format("{}{}", count, tag);
      if (tag == 'o') {
        expected = expected.blended(Cells::alive({next.x, next.y, count, 1}), Blend::add);
      }
      next = tag == '$' ? Place{0, next.y + count} : next + Place{count, 0};
    }
    ASSERT_TRUE(read(text + "!") == expected) << text;
    ASSERT_TRUE(read(to_rle({.cells = expected})) == expected) << text;
    ASSERT_TRUE(read(to_macrocell({.cells = expected})) == expected) << text;
  }
}

TEST(Sparse, PicturesMayOverlapAndComeInAnyOrder) {
  const std::string text = fmt::format(
      "#Life 1.05\n#P {} 0\n*\n#P 10 40\n200*\n*.*\n#P -7 39\n*\n100*50.*\n#P 11 41\n*", far());
  EXPECT_TRUE(read(text) ==
              filled({{far(), 0, 1, 1}, {-7, 40, 217, 1}, {10, 41, 3, 1}, {-7, 39, 1, 1}}));
}

TEST(Sparse, ACountMayRunOverSeveralLines) {
  EXPECT_EQ(read("1000000000\n0000000000\n00000000000o!").population(), far());
}

TEST(Sparse, OnlyADenseFileBecomesABitmap) {
  const Cells soup = Cells(soup_bitmap({1500, 1000}, {.density = 0.1}), {far(), -far()}).trimmed();
  const Cells apart = soup.blended(soup.moved({100'001, 70'003}), Blend::add);
  for (const auto to_text : {to_rle, to_macrocell}) {
    const Cells dense = read(to_text({.cells = soup}));
    EXPECT_NE(dense.dense(), nullptr);
    EXPECT_TRUE(dense == soup);
    const Cells sparse = read(to_text({.cells = apart}));
    EXPECT_LT(sparse.bytes(), 3 * dense.bytes());
    EXPECT_TRUE(sparse == apart);
  }
}

TEST(Sparse, TheWholePlaneIsWithinTheLimitAndNoMore) {
  const Pattern corners{.cells = filled({{-limit(), -limit(), 1, 1}, {limit(), limit(), 1, 1}}),
                        .rule = Rule(),
                        .generation = limit()};
  EXPECT_TRUE(parse_pattern(to_rle(corners)).pattern == corners);
  EXPECT_TRUE(parse_pattern(to_macrocell(corners)).pattern == corners);

  const Int over = limit() + 1;
  for (const std::string& text :
       {fmt::format("#CXRLE Pos=0,-{}\no!", over), fmt::format("#CXRLE Pos={},0\n2o!", limit()),
        fmt::format("#CXRLE Gen={}\no!", over), fmt::format("[M2]\n#G {}\n", over),
        fmt::format("{}o!", Int(2 * over)), fmt::format("{0}${0}${0}$o!", over),
        std::string(100'000, '9') + "o!", fmt::format("#Life 1.05\n#P {} 0\n*", over),
        fmt::format("#R {} 0\n1 0", limit()), fmt::format("0 {}", std::string(100'000, '9')),
        blinker_field(1022)}) {
    EXPECT_TRUE(refuses([&] { read(text); }, "2^1020")) << text.substr(0, 30);
  }
  EXPECT_TRUE(refuses([&] { to_macrocell({.cells = corners.cells.moved({1, 0})}); }, "2^1020"));
}

TEST(Sparse, AMacrocellKeepsItsSquaresAndIsWrittenBackTheSame) {
  const std::string text = blinker_field(1021);
  const Cells cells = read(text);
  EXPECT_EQ(cells.population(), Int(3) << 2 * (1021 - 3));
  tree::Draft nodes;
  EXPECT_EQ(cells.plant(nodes).middle(), (Place{0, 1}));
  EXPECT_TRUE(to_macrocell({.cells = cells}).ends_with(text.substr(text.find('\n'))));
}

TEST(Sparse, AMacrocellMayBeDeeperThanItsCellsNeed) {
  std::string text = "[M2]\n*$\n";
  for (int level = 4; level < 1024; ++level) {
    text += fmt::format("{} {} 0 0 0\n", level, level - 3);
  }
  EXPECT_TRUE(read(text + "1024 0 0 0 1021\n") == filled({{0, 1, 1, 1}}));
}

TEST(Sparse, AFileIsTheSameHoweverItsCellsWereHeld) {
  const ScratchFolder folder;
  std::mt19937_64 random(5);
  const auto below = [&](int64_t limit) { return static_cast<int64_t>(random() % limit); };
  for (const double density : {0.0, 0.0005, 0.02, 0.5, 0.999, 1.0}) {
    for (int round = 0; round < 5; ++round) {
      const Cells dense(soup_bitmap({1 + below(300), 1 + below(200)}, {density, random()}),
                        {below(99) - 50, below(99) - 50});
      const Cells tree = as_tree(dense, {below(70), below(70)});
      for (const char* name : {"a.rle", "a.mc", "a.cells", "a.png"}) {
        save_pattern({.cells = dense}, folder / name);
        const std::string expected = contents_of(folder / name);
        save_pattern({.cells = tree}, folder / name);
        ASSERT_TRUE(contents_of(folder / name) == expected) << name << " at " << density;
      }
    }
  }
}

TEST(Sparse, BandsAreSavedAsTheCellsWouldBe) {
  const ScratchFolder folder;
  const Bitmap soup = soup_bitmap({70, 50}, {});
  const Pattern pattern{.cells = Cells(soup, {far(), -3}), .generation = far()};
  save_rle({.generation = far()},
           {pattern.cells.frame(), [&](Rect band) { return soup.crop(band); }}, folder / "a.rle");
  EXPECT_EQ(contents_of(folder / "a.rle"), to_rle(pattern));
}

TEST(Sparse, RleCostsByItsRunsAndNotByItsCells) {
  const Cells lines = filled({{-7, 0, far(), 2}, {0, far(), 1, 1}});
  EXPECT_TRUE(to_rle({.cells = lines})
                  .ends_with(fmt::format("\n{0}o${0}o\n{1}$7bo!\n", far(), Int(far() - 1))));
}

TEST(Sparse, TheLengthOfRleIsKnownBeforehand) {
  std::vector<Cells> samples = {filled({{0, 0, far(), 500}}), read(blinker_field(9))};
  for (const double density : {0.0005, 0.05, 0.5, 0.97}) {
    const Cells soup(soup_bitmap({3000, 200}, {.density = density}));
    samples.insert(samples.end(), {soup, as_tree(soup, {9, 9}), soup.crop({-9, -9, 4000, 400})});
  }
  for (const Cells& cells : samples) {
    const double share = ratio(rle_bytes(cells), to_rle({.cells = cells}).size());
    EXPECT_GT(share, 0.5) << cells.population();
    EXPECT_LT(share, 2) << cells.population();
  }
  EXPECT_EQ(rle_bytes(Cells::dead({0, 0, far(), far()})), 0);
}

TEST(Sparse, AFormatThatWouldBeVastSaysSoAndLeavesTheOldFile) {
  const ScratchFolder folder;
  const Cells pair = filled({{0, 0, 3, 1}, {1'000'000, 1'000'000, 3, 1}});
  const Cells field = read(blinker_field(100));
  for (const auto& [cells, name, words] :
       {std::tuple{pair, "a.cells", "for .cells, where it would take about 931.3 GiB; .rle can"},
        {field, "a.cells.gz", "about 10^60 bytes; .mc can"},
        {field, "a.rle", "too large for .rle"}}) {
    const std::filesystem::path file = folder.write(name, "old");
    const Pattern pattern{.cells = cells};
    EXPECT_THAT(too_large_to_save(cells, file).value_or(""), HasSubstr(words));
    EXPECT_TRUE(refuses([&] { save_pattern(pattern, file); }, words));
    EXPECT_EQ(contents_of(file), "old");
  }
  EXPECT_TRUE(refuses([&] { to_rle({.cells = field}); }, ".mc can hold it"));
  EXPECT_EQ(too_large_to_save(pair, "a.rle"), std::nullopt);
  EXPECT_EQ(too_large_to_save(field, "a.mc"), std::nullopt);
}

TEST(Sparse, APngOfAVastPatternIsScaledDown) {
  const ScratchFolder folder;
  const Int pixel = power_of_two(100);
  const Cells cells = filled({{5, 7, 3 * pixel, 2 * pixel + 1}, {900'000 * pixel + 4, 7, 1, 1}});
  EXPECT_THAT(save_pattern({.cells = cells, .positioned = false}, folder / "a.png"),
              ElementsAre(HasSubstr("(a pixel is 2^100 a side); .mc keeps everything")));
  EXPECT_TRUE(at_origin(load_pattern(folder / "a.png").pattern.cells) ==
              filled({{0, 0, 3, 3}, {899'999, 0, 1, 1}}));
}

TEST(Memory, AFileThatOutgrowsWhatIsFreeIsRefusedWithTheFigures) {
  std::string rle;
  std::string macrocell = "[M2]\n";
  for (int cell = 0; cell < 300'000; ++cell) {
    rle += "o999b";
    macrocell += "*$\n";
  }
  for (const std::string& text : {rle, macrocell}) {
    cap_host_memory(1);
    EXPECT_THROW(read(text), OutOfMemory);
    EXPECT_TRUE(refuses([&] { read(text); }, "MiB, with 0 bytes free"));
    cap_host_memory(std::nullopt);
  }
}

}  // namespace
}  // namespace warplife
