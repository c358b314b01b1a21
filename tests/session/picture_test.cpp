#include <gtest/gtest.h>

#include "app/session/continuity.hpp"
#include "app/session/shown_count.hpp"

namespace warplife {
namespace {

TEST(Census, NeverGivesOneGenerationAnothersPopulation) {
  Status status{.running = true, .generation = 50, .extent_stale = true};
  status.population = 7;
  status.populations = {{40, 7}};
  EXPECT_EQ(shown_count(status).generation, 40);
  EXPECT_EQ(shown_count(status).population, 7);

  status.running = false;
  EXPECT_EQ(shown_count(status).generation, 50);
  EXPECT_FALSE(shown_count(status).population);

  status.extent_stale = false;
  status.population = 9;
  EXPECT_EQ(shown_count(status).population, 9);
}

TEST(Continuity, TrailsEndWithAMoveATurnOrAJumpButNotAStroke) {
  using namespace command;
  EXPECT_TRUE(is_upheaval(Apply{TurnBoard{}}));
  EXPECT_TRUE(is_upheaval(Apply{MoveArea{}}));
  EXPECT_TRUE(is_upheaval(GoTo{5}));
  EXPECT_FALSE(is_upheaval(Apply{Paint{}}));

  Continuity continuity;
  continuity.expect_upheaval(2);
  EXPECT_EQ(continuity.take({.commands_done = 1, .generation = 1}), Break::none);
  EXPECT_EQ(continuity.take({.commands_done = 2, .generation = 1}), Break::upheaval);
  EXPECT_EQ(continuity.take({.generation = 1000}), Break::long_step);
  EXPECT_EQ(continuity.take({.running = true, .generation = 9000}), Break::none);
  EXPECT_EQ(continuity.take({.generation = 8999}), Break::upheaval);
  EXPECT_EQ(continuity.take({.generation = 8999, .board = 2}), Break::upheaval);
}

}  // namespace
}  // namespace warplife
