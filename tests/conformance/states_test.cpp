// The paths of `planes` and `lookup` that families_test.cpp's small boards do not take.
#include <bit>
#include <random>

#include "core/base/error.hpp"
#include "core/life/state_looks.hpp"
#include "gpu/kernels/planes/engine.hpp"
#include "gpu/kernels/planes/rules.hpp"
#include "tests/conformance/conformance.hpp"
#include "tests/conformance/plane_kernels.hpp"
#include "tests/support/sample_rules.hpp"

namespace warplife::gpu {
namespace {

using Planes = NeedsGpu;
using Lookup = NeedsGpu;
using BoardOfStates = NeedsGpu;

std::unique_ptr<Engine> make(const char* name, const BoardSpec& spec) {
  return make_engine(find_engine(engines_under_test(), name), spec);
}

void expect_states_like_oracle(Engine& engine, int64_t generations) {
  const BoardSpec& spec = engine.spec();
  const Bitmap start = soup_for(spec.rule, spec.size, spec.size.cells());
  engine.write({}, start);
  EXPECT_EQ(engine.advance(generations, {}).generations, generations);
  const Bitmap expected = oracle(start, spec.edges, spec.rule, generations);
  EXPECT_EQ(engine.read(whole(spec.size)), expected) << name_of(spec) << " +" << generations;
  EXPECT_EQ(engine.live_cells(), expected.occupied().live_cells()) << name_of(spec);
}

Rule table_rule(int states, const Fold& fold, int neighbours = 8) {
  return Rule(RuleFile{.name = "Test", .tree = build_tree(states, neighbours, fold)});
}

// It counts state 2, and every state tells eight of them from none.
Rule counting_rule(int states, int neighbours = 8) {
  return table_rule(
      states,
      {[](uint64_t count, int /*place*/, int state) { return count + (state == 2 ? 1 : 0); },
       [states](uint64_t count, int state) {
         return (state + count * (count + state + 1)) % states;
       }},
      neighbours);
}

// Of the north-west, east and south. Its circuit can only be the one gate.
bool is_lopsided_majority(unsigned cells) { return std::popcount(cells & 0412) >= 2; }

// shim_test.cpp has the kernels of just these.
std::vector<Rule> compiled_rules() {
  return {sample_rule("brain"),   sample_rule("star wars"),
          sample_rule("21 ages"), Rule::generations(Rule::from_function(is_lopsided_majority), 4),
          sample_rule("history"), counting_rule(5)};
}

TEST_F(Planes, EachKindOfCircuitRunsAPassAndOneMore) {
  for (const Rule& rule : compiled_rules()) {
    for (const Edges edges : bounded_edges) {
      const auto engine = make_planes_with({{133, 18}, edges, rule}, {1, plane_kernel});
      const bool mirror_breaks = edges == Edges::clamp && !rule.file() && !rule.mirror_symmetric();
      EXPECT_EQ(engine->generations_per_pass() == 1, mirror_breaks) << name_of(engine->spec());
      expect_states_like_oracle(*engine, engine->generations_per_pass() + 1);
    }
  }
}

// The first has warps that span two bands, and some that meet no border.
TEST_F(Planes, SeamsBetweenWarpsAndBandsAndBoardsAsLowAsAPass) {
  for (const Size size : {Size{8200, 23}, {128, 41}, {127, 7}, {1, 6}, {2, 5}, {130, 3}, {9, 1}}) {
    for (const Edges edges : bounded_edges) {
      const auto engine = make_planes_with({size, edges, sample_rule("brain")}, {2, plane_kernel});
      expect_states_like_oracle(*engine, size.width > 4096 ? 6 : 13);
    }
  }
}

TEST_F(Planes, TheBuiltInCircuitsStandInForThoseThatFailToCompile) {
  const auto fail = [](const std::string&) -> std::shared_ptr<const Kernel> { throw Error("no"); };
  for (const Rule& rule : {counting_rule(3), counting_rule(16), Rule::history(lopsided_rule(4))}) {
    for (const Edges edges : bounded_edges) {
      expect_states_like_oracle(*make_planes_with({{133, 18}, edges, rule}, {1, fail}), 2);
    }
  }
}

TEST(PlanesRules, ATableMustCountOneStateAmongEightNeighbours) {
  EXPECT_EQ(as_counting_table(counting_rule(16).file()->tree).value().counted, 2);
  EXPECT_TRUE(rules_of_planes.runs(parse_rule("WireWorld")));
  EXPECT_FALSE(rules_of_planes.runs(counting_rule(17)));
  EXPECT_FALSE(rules_of_planes.runs(counting_rule(5, 4)));
  // Each of these is a count, but for one neighbour in one state.
  for (const int odd_place : {0, 7}) {
    EXPECT_FALSE(rules_of_planes.runs(
        table_rule(4, {[=](uint64_t count, int place, int state) {
                         return count + (state == 1 || (state == 3 && place == odd_place) ? 1 : 0);
                       },
                       [](uint64_t count, int state) { return count == 8 ? 1 : state; }})));
  }
  EXPECT_FALSE(rules_of_planes.runs(Rule()));
}

TEST_F(Lookup, SeamsBetweenBlocks) {
  for (const Edges edges : bounded_edges) {
    for (const Size size : {Size{257, 33}, {260, 17}}) {
      expect_states_like_oracle(*make("lookup", {size, edges, sample_rule("table of 4")}), 2);
    }
  }
}

TEST_F(Lookup, ATreeOfMoreNodesThanSixteenBitsCanNumber) {
  constexpr uint32_t states = 17;
  constexpr uint32_t branching = 1 + states * (1 + states * (1 + states));
  RuleTree tree{.states = states, .neighbours = 4};
  for (uint32_t child = 1; child <= branching * states; ++child) {
    tree.entries.push_back(child * states);
  }
  tree.entries.push_back(0);
  for (std::minstd_rand random(1); tree.entries.size() < size_t{branching * states + 1} * states;) {
    tree.entries.push_back(random() % states);
  }
  const Rule rule(RuleFile{.name = "Wide", .tree = std::move(tree)});
  expect_states_like_oracle(*make("lookup", {{70, 9}, Edges::torus, rule}), 2);
}

TEST_F(BoardOfStates, TexelsLargerThanAGroupMixColoursExactly) {
  const Rule& rule = sample_rule("21 ages");
  const Bitmap cells = soup_for(rule, {300, 131}, 1);
  const std::vector<uint32_t> palette = state_colours(rule);
  for (const char* name : {"lookup", "planes"}) {
    const auto engine = make(name, {cells.size(), Edges::torus, rule});
    engine->write({}, cells);
    std::array<ColourMix, 2> mixes;
    for (int64_t y = 0; y < cells.size().height; ++y) {
      for (int64_t x = 0; x < cells.size().width; ++x) {
        if (const int state = cells.state({x, y})) mixes[x >> 8].add(palette[state], 1);
      }
    }
    const auto image = engine->reduce({{0, 0, 2, 1}, 8});
    EXPECT_EQ(image->colours(), (std::vector{mixes[0].mean(), mixes[1].mean()})) << name;
    EXPECT_EQ(image->shades(),
              (std::vector{shade(mixes[0].weight(), 8), shade(mixes[1].weight(), 8)}));
  }
}

TEST_F(BoardOfStates, PlanesTurnTogether) {
  const Rule& rule = sample_rule("21 ages");
  Bitmap expected = soup_for(rule, {131, 9}, 1);
  const auto engine = make("planes", {expected.size(), Edges::torus, rule});
  engine->write({}, expected);
  for (const Turn turn : {Turn::flip_x, Turn::clockwise}) {
    ASSERT_TRUE(engine->try_turn(turn));
    expected = expected.turned(turn);
    EXPECT_EQ(engine->read(whole(expected.size())), expected);
  }
  expect_states_like_oracle(*engine, 2);
}

}  // namespace
}  // namespace warplife::gpu
