#include "core/life/states.hpp"

#include <gtest/gtest.h>

#include "core/base/error.hpp"
#include "core/life/rules/text.hpp"
#include "core/life/state_looks.hpp"
#include "core/life/world.hpp"
#include "cpu/engines.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/sample_rules.hpp"

namespace warplife {
namespace {

const EngineTable engines = cpu::engines();
const Cells glider(picture(".o./..o/ooo"));

Cells row_of(const std::vector<uint8_t>& states) {
  Bitmap cells({std::ssize(states), 1}, 8);
  cells.write_states(0, states);
  return Cells(std::move(cells));
}

TEST(States, AreCountedAndLimitedInBitmapsAndTrees) {
  const Cells near = row_of({0, 1, 2, 3, 4, 5, 6, 255, 3, 3});
  const Place far{power_of_two(80), 7};
  const auto twice = [&](const Cells& cells) {
    return cells.blended(cells.moved(far), Blend::add);
  };
  const std::vector<Int> counts = state_counts(twice(near));
  EXPECT_EQ(std::vector(counts.begin(), counts.begin() + 8),
            (std::vector<Int>{0, 2, 2, 6, 2, 2, 2, 0}));
  EXPECT_EQ(counts[255], 2);
  EXPECT_EQ(state_at(twice(near), far + Point{7, 0}), 255);

  const Cells limited = row_of({0, 1, 2, 3, 4, 5, 5, 5, 3, 3});
  EXPECT_EQ(limited_to(near, 6), limited);
  EXPECT_EQ(limited_to(twice(near), 6), twice(limited));
  EXPECT_EQ(limited_to(near, 6).planes(), 3);
  EXPECT_EQ(in_state(twice(near), 10), twice(row_of({0, 10, 10, 10, 10, 10, 10, 10, 10, 10})));
}

TEST(States, MarksAreDroppedByARuleThatKeepsNone) {
  const Cells marked = row_of({1, 2, 3, 4, 5, 6, 7, 8, 25});
  const Rule& super = sample_rule("super");
  EXPECT_EQ(converted(marked, super, Rule()), row_of({1, 0, 1, 0, 1, 0, 1, 0, 1}));
  EXPECT_EQ(converted(marked, super, sample_rule("history")), row_of({1, 2, 3, 4, 5, 6, 1, 0, 1}));
}

TEST(States, AViewOfCellsHasTheirColours) {
  const Rule& rule = sample_rule("star wars");
  const Cells cells = row_of({1, 0, 3, 3}).moved({-2, 5});
  const View view = coloured_view(cells, cells.frame(), 1, rule);
  EXPECT_TRUE(view_shows(view, cells.frame(), cells));
  EXPECT_EQ(view.image->colours(), (std::vector{state_colours(rule)[1], state_colours(rule)[3]}));
}

TEST(States, UnderHistoryOnlyTheLiveOnesAreThePopulation) {
  World world(engines, {}, Pattern{.cells = glider, .rule = sample_rule("history")});
  world.advance(8);
  EXPECT_EQ(world.live_extent(), (Extent{5, Box{2, 2, 3, 3}}));
  EXPECT_EQ(world.extent().bounds, (Box{0, 0, 5, 5}));
  EXPECT_EQ(world.state_counts()[2], world.extent().population - 5);
}

TEST(States, APinnedEngineLetsGoOfAnotherKindOfRule) {
  World world(engines, {"cpu-array"}, SoupBoard{{.size = {9, 9}}});
  EXPECT_THROW(world.reshape({{9, 9}, Edges::torus, parse_rule("B2-a/S12")}), Error);
  world.reshape({{9, 9}, Edges::torus, sample_rule("brain")});
  EXPECT_EQ(world.choice().name, "");
  world.switch_engine({"cpu-lookup"});
  EXPECT_THROW(world.switch_engine({"cpu-array"}), Error);
  world.load(Pattern{.cells = glider});
  EXPECT_EQ(world.choice().name, "");
}

// A glider that spirals along a tube outgrows several boards.
TEST(Tubes, GrowAlongTheirOpenAxis) {
  for (const auto& [text, after] : {std::pair{"T0,10", Place{400, 0}}, {"T10,0", {0, 400}}}) {
    World world(engines, {}, Pattern{.cells = glider, .grid = parse_grid(text)});
    world.advance(1600);
    EXPECT_EQ(world.pattern().cells, glider.moved(after)) << text;
    EXPECT_EQ(world.pattern().grid, parse_grid(text));
  }
}

TEST(Tubes, WithDeadSidesIgnoreWhatFallsOutside) {
  const Cells start(soup_bitmap({30, 12}, {0.4, 2}), {5000, -6});
  World world(engines, {}, Pattern{.grid = parse_grid("P0,8")});
  world.paste(start, Blend::add);
  world.advance(20);
  const Box board{4970, -4, 90, 8};
  const Cells expected(oracle(start.bitmap(board), Edges::dead, Rule(), 20), board.corner());
  EXPECT_EQ(world.pattern().cells, expected.trimmed());
}

TEST(Ranges, OpenEdgesKeepAheadOfThem) {
  const Rule& rule = sample_rule("range 9, ageing");
  const Cells start(soup_for(rule, {4, 3}, 1));
  World world(engines, {}, Pattern{.cells = start, .rule = rule});
  const Box first_board = world.area();
  world.advance(40);
  ASSERT_FALSE(first_board.contains(world.extent().bounds));
  World boxed(engines, {}, Pattern{.cells = start, .rule = rule, .grid = parse_grid("P800,800")});
  boxed.advance(40);
  EXPECT_EQ(world.pattern().cells, boxed.pattern().cells);
}

}  // namespace
}  // namespace warplife
