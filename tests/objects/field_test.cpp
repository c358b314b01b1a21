// A field against the naive oracle, on every kind of rule and grid.
#include "core/objects/field.hpp"

#include <gtest/gtest.h>

#include "tests/objects/patterns.hpp"
#include "tests/support/sample_rules.hpp"

namespace warplife::objects {
namespace {

std::vector<SampleRule> all_rules() {
  std::vector<SampleRule> rules = sample_rules();
  for (const char* text : {"B3/S23", "B36/S125", "B3678/S34678", "B3/S2-i34q", "B2/S34H",
                           "B0123478/S01234678", "B1/S"}) {
    rules.push_back({text, parse_rule(text)});
  }
  rules.push_back({"lopsided", sample_rule("lopsided ages").base()});
  return rules;
}

Shape shape_on_plane(const Cells& cells) {
  return moved(shape_of(cells.bitmap()), to_point(cells.frame().corner()));
}

TEST(Field, RunsAsTheOracleDoesOnThePlane) {
  for (const auto& [name, rule] : all_rules()) {
    SCOPED_TRACE(name);
    Cells cells(soup_for(rule, {37, 21}, 1), {-20, 22});
    Inquiry inquiry(rule);
    Field field(inquiry, /*odd=*/true);
    field.add(cells);
    for (int generation = 1; generation < 1 + 18 / rule.range(); ++generation) {
      field.step();
      cells = oracle_on_plane(cells, rule, 1, generation % 2 == 1);
      ASSERT_TRUE(field.shape() == shape_on_plane(cells)) << generation;
      ASSERT_EQ(field.population(), cells.population());
    }
  }
}

void expect_as_oracle(const Rule& rule, const Grid& grid, Bitmap cells, int generations) {
  const Point corner = centred(grid.size).corner();
  Inquiry inquiry(rule);
  Field field(inquiry, /*odd=*/false, grid);
  field.add(Cells(cells, corner));
  for (int generation = 0; generation < generations; ++generation) {
    field.step();
    if (generation % 7 == 0) field.drop_empty_tiles();
    cells = oracle(cells, grid.edges, rule, 1, generation % 2 == 1);
    ASSERT_TRUE(field.shape() == moved(shape_of(cells), corner)) << generation;
  }
}

constexpr auto grids =
    std::to_array<std::string_view>({"T64,128", "T70,67", "P70,67", "T70+33,67", "T64,64-1",
                                     "K70*,67", "K70,66*+1", "C70,67", "S67", "T1,1", "T3,2"});

TEST(Field, RunsAsTheOracleDoesOnEveryGrid) {
  for (const auto& [name, rule] : all_rules()) {
    for (const std::string_view text : grids) {
      SCOPED_TRACE(fmt::format("{} on {}", name, text));
      const Grid grid = *parse_grid(text);
      if (misfit({grid.size, grid.edges, rule})) continue;
      expect_as_oracle(rule, grid, soup_for(rule, grid.size, 2), 3);
    }
  }
  expect_as_oracle(Rule(), {{40, 33}, Edges::clamp}, soup_bitmap({40, 33}, {0.3, 1}), 20);
}

TEST(Field, WakesWhatAGliderReachesAcrossAnySeam) {
  for (const std::string_view text : std::span(grids).first(9)) {
    for (const Point from_corner : {Point{8, 8}, Point{8, 9}, Point{40, 7}, Point{7, 38}}) {
      SCOPED_TRACE(fmt::format("{} from {},{}", text, from_corner.x, from_corner.y));
      const Grid grid = *parse_grid(text);
      Bitmap cells(grid.size);
      cells.paste(Point{grid.size.width, grid.size.height} - from_corner, picture(glider));
      expect_as_oracle(Rule(), grid, cells, 48);
    }
  }
}

TEST(Field, GoesRoundATube) {
  Inquiry inquiry((Rule()));
  Field field(inquiry, /*odd=*/false, parse_grid("T0,10"));
  field.add(drawn(glider));
  field.advance(400);
  EXPECT_TRUE(field.shape() == shape_on_plane(drawn(glider, {100, 0})));
}

TEST(Field, SpendsNothingOnAshThatSleeps) {
  Inquiry inquiry((Rule()));
  Field field(inquiry, /*odd=*/false);
  for (int place = 0; place < 1000; place += 10) field.add(drawn("ooo", {place, place}));
  field.advance(4);
  const int64_t before = inquiry.spent();
  field.advance(100);
  EXPECT_EQ(inquiry.spent() - before, 100);
  EXPECT_EQ(field.changes(), 400);
}

}  // namespace
}  // namespace warplife::objects
