// Every dense engine for Life against the oracle.
#include "core/base/error.hpp"
#include "tests/conformance/conformance.hpp"

namespace warplife {
namespace {

class Conformance : public testing::TestWithParam<size_t> {
 protected:
  const EngineInfo& info = engines_under_test()[GetParam()];

  void SetUp() override {
    if (const auto reason = info.processor.unavailable()) GTEST_SKIP() << *reason;
  }

  void check(Size size, const Rule& rule, int64_t generations) const {
    for (const Edges edges : bounded_edges) {
      expect_like_oracle(*make_engine(info, {size, edges, rule}), generations);
    }
  }

  // Holding `cells`, with whatever a generation leaves in the padding.
  std::unique_ptr<Engine> holding(const Bitmap& cells) const {
    auto engine =
        make_engine(info, {cells.size(), Edges::torus, parse_rule("B12345678/S012345678")});
    engine->fill(whole(cells.size()), {0.5});
    engine->advance(2, {});
    engine->write({}, cells);
    return engine;
  }
};

TEST_P(Conformance, TinyAndThinBoards) {
  for (const Size size : {Size{1, 1}, {2, 1}, {1, 2}, {2, 2}, {3, 3}, {5, 2}, {1, 70}, {300, 1}}) {
    check(size, Rule(), 3);
    check(size, parse_rule("B1358/S0268"), 3);
  }
}

TEST_P(Conformance, WidthsAroundWordsWarpsAndTiles) {
  for (const int64_t border : {16, 32, 64, 128, 256, 512, 4096}) {
    for (const int64_t width : {border - 1, border, border + 1}) check({width, 5}, Rule(), 2);
  }
}

TEST_P(Conformance, HeightsAroundTiles) {
  for (const int64_t height : {4, 15, 16, 17, 31, 32, 33, 129}) check({37, height}, Rule(), 2);
}

TEST_P(Conformance, GenerationsAroundAPass) {
  const BoardSpec spec{{45, 21}, Edges::torus, parse_rule("B36/S125")};
  const auto engine = make_engine(info, spec);
  const int pass = engine->generations_per_pass();
  for (const int generations : {0, 1, pass - 1, pass, pass + 1, 2 * pass + 3}) {
    expect_like_oracle(*engine, generations);
  }
}

TEST_P(Conformance, RandomLifeLikeRules) {
  const Bitmap bits = soup_bitmap({18, 4}, {0.5, 11});
  for (int64_t y = 0; y < bits.size().height; ++y) {
    const uint64_t counts = bits.row(y)[0];
    check({70, 19}, Rule(LifeLike{uint16_t(counts & 0x1FE), uint16_t(counts >> 9)}), 3);
  }
}

TEST_P(Conformance, OtherRulesRunOrAreRefused) {
  for (const Rule& rule : {parse_rule("B3/S2-i34q"), parse_rule("B2/S34H"), lopsided_rule(1)}) {
    if (info.rules != RuleSupport::life_like) {
      check({131, 20}, rule, 5);
    } else {
      EXPECT_THROW(make_engine(info, {{131, 20}, Edges::torus, rule}), Error);
    }
  }
}

TEST_P(Conformance, EveryBlockShape) {
  const auto threads = [](const Engine& engine) {
    return engine.workload().kernel->threads_per_block;
  };
  for (const BlockShape block : info.block_shapes) {
    const auto engine = make_engine(info, {{1030, 70}, Edges::torus, Rule()}, {.block = block});
    expect_like_oracle(*engine, 1);
    EXPECT_EQ(threads(*engine), block.x * block.y);
  }
  expect_like_oracle(*make_engine(info, {{9, 9}, Edges::dead, Rule()}, {.block = {{7, 7}}}), 1);
}

TEST_P(Conformance, EditsTouchOnlyTheirRectangle) {
  Bitmap expected = soup_bitmap({401, 23}, {0.5});
  const auto engine = holding(expected);
  uint64_t seed = 0;
  for (const Rect area :
       {Rect{0, 0, 1, 1}, {400, 22, 1, 1}, {63, 2, 66, 5}, {128, 9, 128, 2}, {5, 12, 396, 11}}) {
    engine->fill(area, {0.37, ++seed});
    expected.fill(area, {0.37, seed});
    EXPECT_EQ(engine->read(whole(expected.size())), expected) << area;

    const Bitmap patch = soup_bitmap(area.size(), {0.6, ++seed});
    engine->write(area.corner(), patch);
    expected.paste(area.corner(), patch);
    EXPECT_EQ(engine->read(whole(expected.size())), expected) << area;
    EXPECT_EQ(engine->read(area), patch) << area;
  }
}

TEST_P(Conformance, CopiesFromEveryEngine) {
  const Bitmap cells = soup_bitmap({300, 12}, {0.5});
  Bitmap expected({420, 15});
  expected.paste({139, 4}, cells.crop({21, 1, 279, 10}));
  for (const EngineInfo& other : engines_under_test()) {
    if (!other.dense() || !other.rules.runs(Rule())) continue;
    const auto source = make_engine(other, {cells.size()});
    source->write({}, cells);
    const auto engine = make_engine(info, {expected.size()});
    engine->copy_from(*source, {21, 1, 279, 10}, {139, 4});
    EXPECT_EQ(engine->read(whole(expected.size())), expected) << other.name;
  }
}

TEST_P(Conformance, CountsLoneCells) {
  Bitmap cells({333, 150});
  EXPECT_EQ(holding(cells)->live_cells(), LiveCells{});
  cells.set({130, 140});
  cells.set({255, 17});
  EXPECT_EQ(holding(cells)->live_cells(), (LiveCells{2, {130, 17, 126, 124}}));
}

TEST_P(Conformance, ViewsShadeByDensity) {
  Bitmap cells({700, 270});
  cells.fill({0, 0, 300, 270}, {0.3});
  cells.set({699, 269});
  const auto engine = holding(cells);
  for (const int level : {0, 1, 2, 5, 7, 8, 9, 12}) {
    const int64_t side = int64_t{1} << level;
    const Point end{divide_up(700, side), divide_up(270, side)};
    const Point first{end.x / 3, level < 2 ? end.y - 9 : end.y / 3};
    const Rect texels{first.x, first.y, end.x - first.x, end.y - first.y};
    std::vector<Shade> expected;
    for (int64_t y = first.y; y < end.y; ++y) {
      for (int64_t x = first.x; x < end.x; ++x) {
        const Rect square = intersection({x * side, y * side, side, side}, whole(cells.size()));
        expected.push_back(shade(cells.crop(square).live_cells().population, level));
      }
    }
    EXPECT_EQ(engine->reduce({texels, level})->shades(), expected) << "level " << level;
  }
}

TEST_P(Conformance, TurnsLikeTheCpuOrNotAtAll) {
  for (const Size size : {Size{1, 1}, {128, 128}, {300, 7}, {129, 260}}) {
    Bitmap expected = soup_bitmap(size, {0.4});
    const auto engine = holding(expected);
    for (const Turn turn :
         {Turn::flip_x, Turn::clockwise, Turn::flip_y, Turn::transpose, Turn::anticlockwise}) {
      if (engine->try_turn(turn)) expected = expected.turned(turn);
      ASSERT_EQ(engine->spec().size, expected.size());
      EXPECT_EQ(engine->read(whole(expected.size())), expected);
    }
    expect_like_oracle(*engine, 1);
  }
}

TEST_P(Conformance, RefusesWhatCannotFit) {
  EXPECT_THROW(make_engine(info, {{max_side, max_side}}), OutOfMemory);
}

INSTANTIATE_TEST_SUITE_P(Engine, Conformance, testing::ValuesIn(rows_for_life(true)), engine_name);

}  // namespace
}  // namespace warplife
