// World, and its open edges against the oracle.
#include "core/life/world.hpp"

#include "core/base/error.hpp"
#include "core/life/rules/text.hpp"
#include "cpu/engines.hpp"
#include "tests/simulation/fixtures.hpp"

namespace warplife {
namespace {

const Bitmap r_pentomino = picture(".oo/oo./.o.");

Cells live_cells(const World& world) { return world.pattern().cells; }

template <typename Step>
std::string refusal(Step step) {
  try {
    step();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

class WorldTest : public testing::Test {
 protected:
  std::shared_ptr<PretendGpu> gpu = std::make_shared<PretendGpu>();
  EngineTable table = dense_table_with(gpu);
  EngineTable with_hashlife = table_with(gpu);
};

TEST_F(WorldTest, TheDefaultIsTheMostPreferredRowWithNoObstacle) {
  World world(table, {}, small_soup);
  EXPECT_EQ(world.engine_info().name, "pretend");
  world.reshape({{40, 30}, Edges::torus, parse_rule("B2-a/S12")});
  EXPECT_EQ(world.engine_info().name, "cpu-simd");
  world.reshape(small_soup.spec);
  EXPECT_EQ(world.engine_info().name, "pretend");
  EXPECT_EQ(world.read(small_area).bitmap(), small_soup_after(0));
}

TEST_F(WorldTest, TheDefaultGoesByWhatTheBoardHolds) {
  const auto engine_for = [&](const Start& start) {
    return World(with_hashlife, {}, start).engine_info().name;
  };
  EXPECT_EQ(engine_for(Pattern{.cells = Cells(glider)}), "hashlife");
  EXPECT_EQ(engine_for(SoupBoard{{{100, 100}, Edges::open}}), "hashlife");
  EXPECT_EQ(engine_for(SoupBoard{{{1100, 1100}, Edges::open}}), "pretend");
  EXPECT_EQ(engine_for(Pattern{.cells = Cells(soup_bitmap({1100, 1100}, {}))}), "pretend");
  EXPECT_EQ(engine_for(Pattern{.cells = Cells::alive({0, 0, 4096, 4096})}), "hashlife");
  EXPECT_EQ(engine_for(Pattern{.cells = Cells(glider), .grid = Grid{{64, 64}}}), "pretend");
  EXPECT_EQ(engine_for(Pattern{.cells = Cells(glider), .grid = Grid{{max_side, max_side}}}),
            "hashlife");
}

TEST_F(WorldTest, ADenseDefaultGivesWayForAFarEdit) {
  const SoupBoard soup{{{1100, 1100}, Edges::open}};
  World world(with_hashlife, {}, soup);
  Cells expected = live_cells(world);
  for (const auto& [x, engine] : {std::pair(Int(2000), "pretend"), {far, "hashlife"}}) {
    world.paste(Cells(block, {x, 0}));
    expected = expected.blended(Cells(block, {x, 0}), Blend::add);
    EXPECT_EQ(world.engine_info().name, engine);
    EXPECT_EQ(live_cells(world), expected);
  }

  World named(with_hashlife, {"pretend"}, soup);
  EXPECT_THROW(named.paste(Cells(block, {far, 0})), OutOfMemory);
  EXPECT_EQ(named.engine_info().name, "pretend");
}

TEST_F(WorldTest, RestoringKeepsTheEngineWhereLoadingChoosesAnew) {
  const Pattern small{.cells = Cells(glider), .rule = Rule(), .generation = 7};
  World world(with_hashlife, {}, SoupBoard{{{1100, 1100}, Edges::open}});
  world.restore(small);
  EXPECT_EQ(world.engine_info().name, "pretend");
  EXPECT_EQ(world.pattern(), small);
  world.load(small);
  EXPECT_EQ(world.engine_info().name, "hashlife");

  const uint64_t engine = world.engine_serial();
  world.advance(far);
  world.restore(small);
  EXPECT_EQ(world.engine_serial(), engine);
  EXPECT_EQ(world.pattern(), small);
}

TEST_F(WorldTest, RestoringLeavesADefaultThatCannotHoldTheCells) {
  World world(with_hashlife, {}, SoupBoard{{{1100, 1100}, Edges::open}});
  const Cells wide = Cells(block).blended(Cells(block, {far, 0}), Blend::add);
  world.restore(Pattern{.cells = wide});
  EXPECT_EQ(world.engine_info().name, "hashlife");
  EXPECT_EQ(live_cells(world), wide);
}

TEST_F(WorldTest, AnEngineAskedForByNameIsNeverReplaced) {
  World world(table, {"pretend"}, small_soup);
  EXPECT_THROW(world.reshape({{40, 30}, Edges::torus, parse_rule("B2-a/S12")}), Error);
  gpu->free_bytes = 5000;
  EXPECT_THROW(world.reshape({{100, 100}}), OutOfMemory);
  EXPECT_THROW(world.load(SoupBoard{{{100, 100}}}), OutOfMemory);
  EXPECT_EQ(world.engine_info().name, "pretend");
  EXPECT_EQ(world.spec(), small_soup.spec);
  EXPECT_EQ(world.read(small_area).bitmap(), small_soup_after(0));
}

TEST_F(WorldTest, ABoardOfTheSameShapeNeedsNoSecondEngine) {
  World world(table, {"pretend"}, SoupBoard{small_soup.spec, {.seed = 99}});
  gpu->free_bytes = 0;
  world.load(small_soup);
  EXPECT_EQ(world.read(small_area).bitmap(), small_soup_after(0));
}

TEST_F(WorldTest, APatternComesBackAsItWentIn) {
  for (const std::optional<Grid> grid : {std::optional<Grid>(), {{{9, 8}, Edges::clamp}}}) {
    const Pattern pattern{.cells = Cells(glider, {-4, 1}),
                          .rule = parse_rule("B36/S23"),
                          .grid = grid,
                          .generation = int64_t{1} << 40,
                          .description = {"Glider", "Guy", {"c/4"}}};
    EXPECT_EQ(World(table, {}, pattern).pattern(), pattern);
  }
}

TEST_F(WorldTest, APatternThatDoesNotFitIsRefusedWithTheSizeItNeeds) {
  Pattern pattern{.cells = Cells(glider, {4, -6}), .grid = Grid{{5, 5}}};
  EXPECT_TRUE(refusal([&] { World(table, {}, pattern); }).ends_with("needs 13x12"));
  pattern.grid->size = {13, 12};
  EXPECT_EQ(World(table, {}, pattern).extent().population, 5);

  pattern.positioned = false;
  pattern.grid->size = {3, 3};
  EXPECT_EQ(live_cells(World(table, {}, pattern)), Cells(glider, Point{-1, -1}));
  pattern.grid->size = {2, 9};
  EXPECT_TRUE(refusal([&] { World(table, {}, pattern); }).ends_with("needs 3x3"));
}

TEST_F(WorldTest, RefusesCoordinatesAndGenerationsBeyondTheLimit) {
  const Int most = power_of_two(limit_exponent);
  EXPECT_THROW(World(table, {}, Pattern{.cells = Cells(glider, {most - 1, 0})}), Error);
  World world(table, {}, Pattern{.cells = Cells(block), .generation = most - 1});
  EXPECT_THROW(world.advance(2), LimitReached);
  EXPECT_EQ(world.generation(), most);
}

TEST_F(WorldTest, ResizingKeepsCoordinates) {
  World world(table, {}, small_soup);
  const Rect kept = intersection(small_area, centred({11, 90}));
  const Cells cells = world.read(kept);
  world.reshape({{11, 90}, Edges::dead});
  EXPECT_EQ(live_cells(world), cells.trimmed());
}

TEST_F(WorldTest, CellsThatLeaveOpenEdgesAreBroughtOntoTheBoard) {
  World world(table, {}, Pattern{.cells = Cells(glider, {5000, -7000})});
  world.reshape({{20, 20}, Edges::torus});
  EXPECT_EQ(live_cells(world), Cells(glider, Point{-1, -1}));
}

TEST_F(WorldTest, HashlifeStaysThroughAChangeOfEdgesThatItCanRun) {
  World world(with_hashlife, {}, Pattern{.cells = Cells(glider)});
  world.reshape({{64, 64}, Edges::torus});
  EXPECT_EQ(world.engine_info().name, "hashlife");
  world.reshape({{64, 64}, Edges::dead});
  EXPECT_EQ(world.engine_info().name, "pretend");
}

TEST_F(WorldTest, TurnsBoundedAndOpenBoards) {
  for (const Turn turn :
       {Turn::clockwise, Turn::anticlockwise, Turn::transpose, Turn::flip_x, Turn::flip_y}) {
    World bounded(table, {}, Pattern{.cells = Cells(glider, {1, -2}), .grid = Grid{{9, 6}}});
    const Bitmap expected = bounded.read(bounded.area()).bitmap().turned(turn);
    bounded.turn(turn);
    EXPECT_EQ(bounded.area(), Box(centred(expected.size())));
    EXPECT_EQ(bounded.read(bounded.area()).bitmap(), expected);

    const Cells start(picture("oo..../o.oooo/.o...."), {far, -77});
    for (const EngineInfo& info : with_hashlife) {
      World open(with_hashlife, {info.name}, Pattern{.cells = start});
      open.turn(turn);
      EXPECT_EQ(live_cells(open).bitmap(), start.bitmap().turned(turn));
      for (int again = 0; again < 3; ++again) open.turn(turn);
      EXPECT_EQ(live_cells(open), start);
    }
  }
}

TEST_F(WorldTest, OpenEdgesEqualThePlaneOnEveryEngine) {
  // Under B1 life spreads at the speed of light, which is what the margins must allow for.
  const Rule rule = parse_rule("B1/S012");
  const Cells start(r_pentomino, {-70, 900});
  const Cells expected = oracle_on_plane(start, rule, 210);
  for (const EngineInfo& info : with_hashlife) {
    for (const int64_t stride : {1, 7, 210}) {
      World world(with_hashlife, {info.name}, Pattern{.cells = start, .rule = rule});
      while (world.generation() < 210) world.advance(stride);
      EXPECT_EQ(live_cells(world), expected) << info.name << " by " << stride;
    }
  }
}

TEST_F(WorldTest, TheRPentominoSettlesAt116Cells) {
  World world(table, {}, Pattern{.cells = Cells(r_pentomino)});
  world.advance(1103);
  EXPECT_EQ(world.extent().population, 116);
}

TEST_F(WorldTest, ALoneGliderDragsNoBoardBehindIt) {
  World world(table, {}, Pattern{.cells = Cells(glider)});
  world.advance(20000);
  EXPECT_LE(gpu->counts, 20000 / 64);
  EXPECT_LE(gpu->engines_made, 20000 / 4 / 64 + 2);
  EXPECT_EQ(live_cells(world), Cells(glider, Point{5000, 5000}));
  EXPECT_LE(world.area().cells(), 384 * 384);
}

TEST_F(WorldTest, GrowthIsAmortised) {
  World world(table, {}, Pattern{.cells = Cells(picture("o")), .rule = parse_rule("B1/S")});
  world.advance(1500);
  EXPECT_EQ(world.extent().bounds, (Box{-1500, -1500, 3001, 3001}));
  EXPECT_LE(gpu->engines_made, 15);
}

TEST_F(WorldTest, AnOpenBoardGrowsForAnEditAndShrinksAfterIt) {
  World world(table, {}, Pattern{.cells = Cells(block)});
  world.paste(Cells(block, {3000, -2000}));
  EXPECT_EQ(world.extent(), (Extent{8, {0, -2000, 3002, 2002}}));
  world.fill({-5, -5, 10, 10}, no_cells);
  world.advance(500);
  EXPECT_EQ(live_cells(world), Cells(block, Point{3000, -2000}));
  EXPECT_LE(world.area().cells(), 384 * 384);
}

TEST_F(WorldTest, AnOpenBoardStopsAtItsBudgetAndStaysExact) {
  const Rule rule = parse_rule("B1/S");
  World world(table, {}, Pattern{.cells = Cells(picture("o")), .rule = rule});
  gpu->free_bytes = 2 * 500 * 500;
  const std::string message = refusal([&] { world.advance(100000); });
  EXPECT_NE(message.find("half of the free GPU memory"), std::string::npos) << message;
  EXPECT_EQ(world.engine_info().name, "pretend");
  EXPECT_GT(world.generation(), 64);
  EXPECT_EQ(live_cells(world),
            oracle_on_plane(Cells(picture("o")), rule, to_int64(world.generation())));

  world.switch_engine({"pretend"});
  const Cells before = live_cells(world);
  EXPECT_THROW(world.paste(Cells(block, {1 << 20, 0})), OutOfMemory);
  EXPECT_THROW(world.paste(Cells(block, {int64_t{1} << 40, int64_t{1} << 40})), OutOfMemory);
  EXPECT_EQ(live_cells(world), before);
}

}  // namespace
}  // namespace warplife
