// The examples and the exercises on the shim, and the test boards against kernels with mistakes.
#include "core/measure/test_boards.hpp"
#include "gpu/kernels/user_board.cuh"
#include "gpu/user_engine.hpp"
#include "tests/conformance/conformance.hpp"

// The shim runs one block at a time.
#define __shared__ static

// NOLINTBEGIN(bugprone-suspicious-include)
namespace starter {
#include "../../assets/kernels/starter.cu"
}
namespace shared_tile {
#include "../../assets/kernels/shared_tile.cu"
}
namespace wide_loads_unsolved {
#include "../../assets/kernels/exercises/1_wide_loads.cu"
}
namespace wide_loads_solved {
#include "../../assets/kernels/exercises/1_wide_loads_solved.cu"
}
namespace bits_unsolved {
#include "../../assets/kernels/exercises/2_bits.cu"
}
namespace bits_solved {
#include "../../assets/kernels/exercises/2_bits_solved.cu"
}
namespace strips_unsolved {
#include "../../assets/kernels/exercises/3_strips.cu"
}
namespace strips_solved {
#include "../../assets/kernels/exercises/3_strips_solved.cu"
}
namespace generations_unsolved {
#include "../../assets/kernels/exercises/4_generations.cu"
}
namespace generations_solved {
#include "../../assets/kernels/exercises/4_generations_solved.cu"
}
// As the first release had them, which users' own files began as.
namespace released_starter {
#include "../released/golden/kernels/starter.cu"
}
namespace released_shared_tile {
#include "../released/golden/kernels/shared_tile.cu"
}
// NOLINTEND(bugprone-suspicious-include)

namespace warplife {
namespace {

struct Example {
  const char* name;
  LaunchShape shape;
  EngineInfo info;
};

template <typename Parameter>
Example example(const char* name, void (*step)(Parameter)) {
  return {name, Parameter::shape_, gpu::user_engine(gpu::builtin_kernel(step), Parameter::shape_)};
}

std::optional<measure::Flaw> first_flaw(const Example& kernel, Edges edges = Edges::torus) {
  for (const BoardSpec& board : measure::test_boards(kernel.shape, {.edges = edges})) {
    if (std::optional<measure::Flaw> flaw = measure::find_flaw(kernel.info, board)) return flaw;
  }
  return std::nullopt;
}

class Solution : public testing::TestWithParam<Example> {};

TEST_P(Solution, IsExactAtAnySizeEdgesAndCount) {
  const auto& [name, shape, info] = GetParam();
  const int64_t across = shape.tile_width();
  for (const Edges edges : bounded_edges) {
    for (const Size size : {Size{1, 1}, {2, 3}, {31, 9}, {128, 4}, {161, 18}, {across + 5, 3}}) {
      for (const int count : {1, 2 * shape.generations + 1}) {
        expect_like_oracle(*make_engine(info, {size, edges}), count);
      }
    }
    const BoardSpec tall{{70, shape.tile_height() + 3}, edges, parse_rule("B368/S0238")};
    expect_like_oracle(*make_engine(info, tall), 2 * shape.generations - 1);
  }
}

TEST_P(Solution, IsExactOnOpenEdges) {
  const Cells start(soup_bitmap({40, 20}, {0.4, 3}));
  EngineTable table = {GetParam().info};
  table.front().name = "mine.cu";
  World world(table, {"mine.cu"}, Pattern{.cells = start});
  world.advance(11);
  EXPECT_EQ(world.pattern().cells, oracle_on_plane(start, Rule(), 11));
}

INSTANTIATE_TEST_SUITE_P(
    UserKernel, Solution,
    testing::Values(example("starter", starter::step), example("shared_tile", shared_tile::step),
                    example("wide_loads", wide_loads_solved::step),
                    example("bits", bits_solved::step), example("strips", strips_solved::step),
                    example("generations", generations_solved::step),
                    example("released_starter", released_starter::step),
                    example("released_shared_tile", released_shared_tile::step)),
    [](const auto& test) { return test.param.name; });

TEST(UserKernel, AnUnsolvedExerciseRunsAndIsFoundWrong) {
  EXPECT_TRUE(first_flaw(example("", wide_loads_unsolved::step)));
  EXPECT_TRUE(first_flaw(example("", bits_unsolved::step)));
  EXPECT_TRUE(first_flaw(example("", strips_unsolved::step)));
  EXPECT_TRUE(first_flaw(example("", generations_unsolved::step)));
}

TEST(UserKernel, TheWorkloadFollowsTheShape) {
  const auto workload = [](auto step) {
    return make_engine(example("", step).info, {{1024, 64}})->workload();
  };
  EXPECT_EQ(workload(starter::step).bytes, 2 * 65536);
  EXPECT_EQ(workload(starter::step).launches, 1);
  EXPECT_EQ(workload(bits_solved::step).bytes, 2 * 65536 / 8);
  EXPECT_EQ(workload(generations_solved::step).bytes, 2 * 65536 / 8 / 4);
  EXPECT_EQ(workload(generations_solved::step).launches, 0.25);
  EXPECT_EQ(workload(generations_solved::step).kernel.value().threads_per_block, 128);
}

TEST(UserKernel, IsExactOnABoardWiderThanOneLaunch) {
  const EngineInfo info = example("", generations_solved::step).info;
  expect_like_oracle(*make_engine(info, {{(1 << 18) + 77, 2}}), 4);
}

TEST(UserKernel, BitsInPlainOrderAreCopiedAndViewedLikeAnyOthers) {
  const Bitmap cells = soup_bitmap({333, 21}, {});
  const auto bits = make_engine(example("", bits_solved::step).info, {cells.size()});
  const auto fused = make_engine(find_engine(engines_under_test(), "fused"), {cells.size()});
  fused->write({}, cells);
  bits->copy_from(*fused, whole(cells.size()), {});
  EXPECT_EQ(bits->read(whole(cells.size())), cells);
  const ViewRegion region{.texels = {0, 0, 84, 6}, .level = 2};
  EXPECT_TRUE(std::ranges::equal(bits->reduce(region)->shades(), fused->reduce(region)->shades()));
}

// Writes the cells from far away, to show what load() and alive() take to be there.
template <typename Cells, int dx, int dy, bool by_cell>
void fetch(Cells life) {
  constexpr int cell_bits = Cells::shape_.cell_bits;
  Life::Words<2> words = life.template load<2>(life.x() + dx, life.y() + dy);
  for (int i = 0; by_cell && i < 64 / cell_bits; ++i) {
    if (i * cell_bits % 32 == 0) words[i * cell_bits / 32] = 0;
    words[i * cell_bits / 32] |= life.alive(life.x() + dx + i, life.y() + dy) << i * cell_bits % 32;
  }
  life.store(life.x(), life.y(), words);
}

// Walks to the cell a step at a time, wrapping or turning round at each border.
std::optional<int64_t> walked(int64_t index, int64_t size, Edges edges) {
  if (edges == Edges::dead && (index < 0 || index >= size)) return std::nullopt;
  while (index < 0 || index >= size) {
    const int64_t wrapped = index < 0 ? index + size : index - size;
    index = edges == Edges::torus ? wrapped : (index < 0 ? -1 : 2 * size - 1) - index;
  }
  return index;
}

template <typename Cells, int dx, int dy>
void expect_fetched() {
  for (const Edges edges : bounded_edges) {
    for (const Size size : {Size{1, 1}, {5, 3}, {64, 9}, {199, 9}}) {
      const Bitmap cells = soup_bitmap(size, {0.6, 2});
      Bitmap expected(size);
      for (int64_t i = 0; i < size.cells(); ++i) {
        const Point cell{i % size.width, i / size.width};
        const auto x = walked(cell.x + dx, size.width, edges);
        const auto y = walked(cell.y + dy, size.height, edges);
        expected.set(cell, x && y && cells.get({*x, *y}));
      }
      for (const auto step : {fetch<Cells, dx, dy, false>, fetch<Cells, dx, dy, true>}) {
        const auto engine = make_engine(example("", step).info, {size, edges});
        engine->write({}, cells);
        engine->advance(1, {});
        EXPECT_EQ(engine->read(whole(size)), expected) << name_of(engine->spec()) << ' ' << dx;
      }
    }
  }
}

TEST(UserKernel, ReadsAtAnyDistanceAndAlignment) {
  using Bytes = Life::Bytes<Life::Shape().block(4, 4).cells_per_thread(8, 1)>;
  using Bits = Life::Bits<Life::Shape().block(4, 4).cells_per_thread(64, 1)>;
  expect_fetched<Bytes, -71, 4>();
  expect_fetched<Bytes, 13, -7>();
  expect_fetched<Bits, -71, 4>();
  expect_fetched<Bits, 13, -7>();
}

// Counts the eight neighbours one by one, for the other form of the rule.
void count_neighbours(Life::Bits<Life::Shape().block(2, 8).cells_per_thread(32, 1)> life) {
  uint32_t digits[4] = {};
  for (int i = 0; i < 9; ++i) {
    uint32_t carry = i == 4 ? 0 : life.word(life.x() + i % 3 - 1, life.y() + i / 3 - 1);
    for (uint32_t& digit : digits) carry &= ~(digit ^= carry);
  }
  const uint32_t cells = life.word(life.x(), life.y());
  life.set_word(life.x(), life.y(), life.rule(cells, digits[0], digits[1], digits[2], digits[3]));
}

TEST(UserKernel, BothRulesForWordsKnowEveryCount) {
  for (const EngineInfo& info :
       {example("", count_neighbours).info, example("", bits_solved::step).info}) {
    for (int bit = 1; bit < 18; ++bit) {
      const Rule rule(
          LifeLike{static_cast<uint16_t>(1 << bit & 511), static_cast<uint16_t>(1 << bit >> 9)});
      Bitmap cells = soup_bitmap({64, 24}, {0.2, 1});
      cells.fill({0, 8, 64, 8}, {0.5, 2});
      cells.fill({0, 16, 64, 8}, {0.85, 3});
      const auto engine = make_engine(info, {cells.size(), Edges::torus, rule});
      engine->write({}, cells);
      engine->advance(1, {});
      EXPECT_EQ(engine->read(whole(cells.size())), oracle(cells, Edges::torus, rule, 1)) << bit;
    }
  }
}

enum class Mistake { none, thin_across, thin_down, seam, padding, no_mask, no_single, stray_halo };

constexpr int depth = 6;
constexpr int tile_rows = 48;
constexpr auto patch_shape = Life::Shape()
                                 .block(7, 1)
                                 .cells_per_thread(32, tile_rows)
                                 .halo_threads(1, 0)
                                 .generations_per_launch(depth);

// A thread advances a patch of three words by itself, and keeps the middle one. A tile is larger
// than the first test board, so that this shows no seam.
template <Mistake mistake>
void advance_patch(Life::Bits<patch_shape> life) {
  using bits_solved::Sum;
  const int generations = mistake == Mistake::no_single ? depth : life.generations;
  const int halo = mistake == Mistake::thin_down && life.y() > 0 ? depth - 1 : depth;
  const int rows = tile_rows + depth + halo;
  const int x = life.x();
  const int top = life.y() - halo;
  std::vector<std::array<uint32_t, 5>> patch(rows + 2);
  for (int y = 0; y < rows; ++y) {
    for (int i = 0; i < 3; ++i) patch[y + 1][i + 1] = life.word(x + 32 * i - 32, top + y);
    if (mistake == Mistake::thin_across && x == life.block_x() && x > 0) {
      patch[y + 1][1] &= ~0U << (33 - depth);
    }
    if (mistake == Mistake::seam && x == life.block_x() && x > 0 && life.block_y() > 0) {
      patch[halo][1] = 0;  // The corner of the halo.
    }
    if (mistake == Mistake::padding && x >= 0 && x < life.width && top + y >= 0 &&
        top + y < life.height) {
      patch[y + 1][2] = life.cells[(top + y) * life.pitch + x / 32];
    }
  }
  for (int generation = 0; generation < generations; ++generation) {
    const auto old = patch;
    for (int cell = 0; cell < 3 * rows; ++cell) {
      const int y = cell / 3 + 1;
      const int i = cell % 3 + 1;
      const auto sum = [&](int row) {
        return bits_solved::row_sum(old[row][i - 1], old[row][i], old[row][i + 1]);
      };
      const Sum low = bits_solved::add(sum(y - 1).ones, sum(y).ones, sum(y + 1).ones);
      const Sum high = bits_solved::add(sum(y - 1).twos, sum(y).twos, sum(y + 1).twos);
      const uint32_t carry = low.twos & high.ones;
      patch[y][i] = life.rule_by_total(old[y][i], low.ones, low.twos ^ high.ones, high.twos ^ carry,
                                       high.twos & carry);
      if (mistake == Mistake::no_mask) continue;
      patch[y][i] &= life.column_mask(x + 32 * i - 64) & life.row_mask(top + y - 1);
    }
  }
  if (life.in_halo() && mistake != Mistake::stray_halo) return;
  for (int y = 0; y < tile_rows; ++y) {
    life.set_word(x, life.y() + y, life.in_halo() ? 0 : patch[halo + y + 1][2]);
  }
}

template <Mistake mistake>
std::optional<measure::Flaw> flaw_with() {
  return first_flaw(example("", advance_patch<mistake>));
}

TEST(TestBoards, PassAKernelThatIsRight) { EXPECT_FALSE(flaw_with<Mistake::none>()); }

TEST(TestBoards, CatchAHaloThatIsOneCellTooThin) {
  const measure::Flaw across = flaw_with<Mistake::thin_across>().value();
  EXPECT_EQ(across.generations, depth);
  EXPECT_EQ(across.first.x % 160, 0);
  const measure::Flaw down = flaw_with<Mistake::thin_down>().value();
  EXPECT_EQ(down.generations, depth);
  EXPECT_EQ(down.first.y % tile_rows, 0);
}

TEST(TestBoards, CatchMistakesAtSeams) {
  EXPECT_GE(flaw_with<Mistake::seam>().value().first.y, tile_rows - depth);
  EXPECT_TRUE(flaw_with<Mistake::stray_halo>());
}

TEST(TestBoards, CatchMistakesAtTheBorder) {
  EXPECT_EQ(flaw_with<Mistake::padding>().value().first.x, 149);
  const measure::Flaw unmasked = flaw_with<Mistake::no_mask>().value();
  EXPECT_EQ(unmasked.board.edges, Edges::dead);
  EXPECT_EQ(unmasked.generations, depth);
}

TEST(TestBoards, CatchAKernelThatOnlyDoesFullLaunches) {
  EXPECT_EQ(flaw_with<Mistake::no_single>().value().generations, 1);
}

void spoil_one_cell(Life life) {
  starter::step(life);
  if (life.x() == 290 && life.y() == 260) {
    life.set(290, 260, life.next[260 * life.pitch + 290] ^ 1);
  }
}

TEST(TestBoards, ShowThePartOfALargeBoardThatIsWrong) {
  const measure::Flaw flaw =
      measure::find_flaw(example("", spoil_one_cell).info, {{301, 267}, Edges::clamp}).value();
  EXPECT_EQ(describe(flaw),
            "on a 301x267 test board with clamp edges, 1 cell is wrong after 1 generation, from "
            "column 290, row 260");
  EXPECT_EQ(flaw.shown, (Rect{151, 222, 150, 45}));
  Bitmap wrong = flaw.expected;
  wrong.paste({}, flaw.actual, Blend::toggle);
  EXPECT_EQ(wrong.live_cells(), (LiveCells{1, {139, 38, 1, 1}}));
}

}  // namespace
}  // namespace warplife
