// World, and its open edges against the oracle.
#include "core/life/world.hpp"

#include "core/base/error.hpp"
#include "core/life/rules/text.hpp"
#include "cpu/engines.hpp"
#include "tests/simulation/fixtures.hpp"

namespace warplife {
namespace {

const Bitmap r_pentomino = picture(".oo/oo./.o.");

Patch live_cells(const World& world) {
  const Pattern pattern = world.pattern();
  return {pattern.corner, pattern.cells};
}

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
  EngineTable table = table_with(gpu);
};

TEST_F(WorldTest, TheDefaultIsTheLastRowWithNoObstacle) {
  World world(table, {}, small_soup);
  EXPECT_EQ(world.engine_info().name, "pretend");
  world.reshape({{40, 30}, Edges::torus, parse_rule("B2-a/S12")});
  EXPECT_EQ(world.engine_info().name, "cpu-simd");
  world.reshape(small_soup.spec);
  EXPECT_EQ(world.engine_info().name, "pretend");
  EXPECT_EQ(world.read(small_area), small_soup_after(0));
}

TEST_F(WorldTest, AnEngineAskedForByNameIsNeverReplaced) {
  World world(table, {"pretend"}, small_soup);
  EXPECT_THROW(world.reshape({{40, 30}, Edges::torus, parse_rule("B2-a/S12")}), Error);
  gpu->free_bytes = 5000;
  EXPECT_THROW(world.reshape({{100, 100}}), OutOfMemory);
  EXPECT_THROW(world.load(SoupBoard{{{100, 100}}}), OutOfMemory);
  EXPECT_EQ(world.engine_info().name, "pretend");
  EXPECT_EQ(world.spec(), small_soup.spec);
  EXPECT_EQ(world.read(small_area), small_soup_after(0));
}

TEST_F(WorldTest, ABoardOfTheSameShapeNeedsNoSecondEngine) {
  World world(table, {"pretend"}, SoupBoard{small_soup.spec, {.seed = 99}});
  gpu->free_bytes = 0;
  world.load(small_soup);
  EXPECT_EQ(world.read(small_area), small_soup_after(0));
}

TEST_F(WorldTest, APatternComesBackAsItWentIn) {
  for (const std::optional<Grid> grid : {std::optional<Grid>(), {{{9, 8}, Edges::clamp}}}) {
    const Pattern pattern{.cells = glider,
                          .corner = {-4, 1},
                          .rule = parse_rule("B36/S23"),
                          .grid = grid,
                          .generation = int64_t{1} << 40,
                          .description = {"Glider", "Guy", {"c/4"}}};
    EXPECT_EQ(World(table, {}, pattern).pattern(), pattern);
  }
}

TEST_F(WorldTest, APatternThatDoesNotFitIsRefusedWithTheSizeItNeeds) {
  Pattern pattern{.cells = glider, .corner = {4, -6}, .grid = Grid{{5, 5}}};
  EXPECT_TRUE(refusal([&] { World(table, {}, pattern); }).ends_with("needs 13x12"));
  pattern.grid->size = {13, 12};
  EXPECT_EQ(World(table, {}, pattern).census().population, 5);

  pattern.positioned = false;
  pattern.grid->size = {3, 3};
  EXPECT_EQ(live_cells(World(table, {}, pattern)), (Patch{{-1, -1}, glider}));
  pattern.grid->size = {2, 9};
  EXPECT_TRUE(refusal([&] { World(table, {}, pattern); }).ends_with("needs 3x3"));
}

TEST_F(WorldTest, RefusesCoordinatesAndGenerationsThatWouldOverflow) {
  constexpr int64_t most = std::numeric_limits<int64_t>::max();
  EXPECT_THROW(World(table, {}, Pattern{.cells = glider, .corner = {most - 3, 0}}), Error);
  World world(table, {}, Pattern{.cells = block, .generation = most - 1});
  EXPECT_THROW(world.advance(2), Error);
  EXPECT_EQ(world.generation(), most);
}

TEST_F(WorldTest, ResizingKeepsCoordinates) {
  World world(table, {}, small_soup);
  const Rect kept = intersection(small_area, centred({11, 90}));
  const Bitmap cells = world.read(kept);
  world.reshape({{11, 90}, Edges::dead});
  EXPECT_EQ(live_cells(world), cropped({kept.corner(), cells}));
}

TEST_F(WorldTest, CellsThatLeaveOpenEdgesAreBroughtOntoTheBoard) {
  World world(table, {}, Pattern{.cells = glider, .corner = {5000, -7000}});
  world.reshape({{20, 20}, Edges::torus});
  EXPECT_EQ(live_cells(world), (Patch{{-1, -1}, glider}));
}

TEST_F(WorldTest, TurnsBoundedAndOpenBoards) {
  for (const Turn turn :
       {Turn::clockwise, Turn::anticlockwise, Turn::transpose, Turn::flip_x, Turn::flip_y}) {
    World bounded(table, {}, Pattern{.cells = glider, .corner = {1, -2}, .grid = Grid{{9, 6}}});
    const Bitmap expected = bounded.read(bounded.area()).turned(turn);
    bounded.turn(turn);
    EXPECT_EQ(bounded.area(), centred(expected.size()));
    EXPECT_EQ(bounded.read(bounded.area()), expected);

    const Patch start{{1000, -77}, picture("oo..../o.oooo/.o....")};
    World open(table, {}, Pattern{.cells = start.cells, .corner = start.corner});
    open.turn(turn);
    EXPECT_EQ(live_cells(open).cells, start.cells.turned(turn));
    for (int again = 0; again < 3; ++again) open.turn(turn);
    EXPECT_EQ(live_cells(open), start);
  }
}

TEST_F(WorldTest, OpenEdgesEqualThePlaneOnEveryEngine) {
  // Under B1 life spreads at the speed of light, which is what the margins must allow for.
  const Rule rule = parse_rule("B1/S012");
  const Patch start{{-70, 900}, r_pentomino};
  const Patch expected = oracle_on_plane(start, rule, 210);
  for (const EngineInfo& info : table) {
    for (const int64_t stride : {1, 7, 210}) {
      World world(table, {info.name}, Pattern{start.cells, start.corner, true, rule});
      while (world.generation() < 210) world.advance(stride);
      EXPECT_EQ(live_cells(world), expected) << info.name << " by " << stride;
    }
  }
}

TEST_F(WorldTest, TheRPentominoSettlesAt116Cells) {
  World world(table, {}, Pattern{.cells = r_pentomino});
  world.advance(1103);
  EXPECT_EQ(world.census().population, 116);
}

TEST_F(WorldTest, ALoneGliderDragsNoBoardBehindIt) {
  World world(table, {}, Pattern{.cells = glider});
  world.advance(20000);
  EXPECT_LE(gpu->censuses, 20000 / 64);
  EXPECT_LE(gpu->engines_made, 20000 / 4 / 64 + 2);
  EXPECT_EQ(live_cells(world), (Patch{{5000, 5000}, glider}));
  EXPECT_LE(world.area().size().cells(), 384 * 384);
}

TEST_F(WorldTest, GrowthIsAmortised) {
  World world(table, {}, Pattern{.cells = picture("o"), .rule = parse_rule("B1/S")});
  world.advance(1500);
  EXPECT_EQ(world.census().bounds, (Rect{-1500, -1500, 3001, 3001}));
  EXPECT_LE(gpu->engines_made, 15);
}

TEST_F(WorldTest, AnOpenBoardGrowsForAnEditAndShrinksAfterIt) {
  World world(table, {}, Pattern{.cells = block});
  world.write({3000, -2000}, block);
  EXPECT_EQ(world.census(), (Census{8, {0, -2000, 3002, 2002}}));
  world.fill({-5, -5, 10, 10}, no_cells);
  world.advance(500);
  EXPECT_EQ(live_cells(world), (Patch{{3000, -2000}, block}));
  EXPECT_LE(world.area().size().cells(), 384 * 384);
}

TEST_F(WorldTest, AnOpenBoardStopsAtItsBudgetAndStaysExact) {
  const Rule rule = parse_rule("B1/S");
  World world(table, {}, Pattern{.cells = picture("o"), .rule = rule});
  gpu->free_bytes = 2 * 500 * 500;
  const std::string message = refusal([&] { world.advance(100000); });
  EXPECT_NE(message.find("half of the free GPU memory"), std::string::npos) << message;
  EXPECT_EQ(world.engine_info().name, "pretend");
  EXPECT_GT(world.generation(), 64);
  EXPECT_EQ(live_cells(world), oracle_on_plane({{}, picture("o")}, rule, world.generation()));

  const Patch before = live_cells(world);
  EXPECT_THROW(world.write({1 << 20, 0}, block), OutOfMemory);
  EXPECT_THROW(world.write({int64_t{1} << 40, int64_t{1} << 40}, block), OutOfMemory);
  EXPECT_EQ(live_cells(world), before);
}

}  // namespace
}  // namespace warplife
