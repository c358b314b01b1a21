// The work maps against the kernels, whose every thread the shim lets us watch.
#include "core/life/work_map.hpp"

#include <cstring>
#include <random>

#include "gpu/device_engine.hpp"
#include "gpu/kernels/fused/engine.hpp"
#include "gpu/kernels/sparse/kernels.hpp"
#include "gpu/kernels/user_board.cuh"
#include "gpu/maps/maps.hpp"
#include "gpu/tiles/tile_pool.hpp"
#include "gpu/user_engine.hpp"
#include "tests/conformance/conformance.hpp"
#include "watch.hpp"

// NOLINTBEGIN(bugprone-suspicious-include)
namespace mapped_wide_loads {
#include "../../assets/kernels/exercises/1_wide_loads_solved.cu"
}
namespace mapped_generations {
#include "../../assets/kernels/exercises/4_generations_solved.cu"
}
// NOLINTEND(bugprone-suspicious-include)

namespace warplife {
namespace {

using Make = std::function<std::unique_ptr<Engine>(const Rule&)>;

struct Case {
  std::string name;
  Make make;
  bool repeats_rows = false;
};

const EngineInfo& info_of(const std::string& name) {
  return find_engine(engines_under_test(), name);
}

Make built_in(const char* name, Size size, Edges edges, std::optional<BlockShape> block = {}) {
  return [=](const Rule& rule) {
    return make_engine(info_of(name), {size, edges, rule}, {.block = block});
  };
}

Make fused(Size size, Edges edges, gpu::FusedMeans means) {
  return [=](const Rule& rule) { return gpu::make_fused_with({size, edges, rule}, means); };
}

Make ageing(const char* name, Size size, Edges edges) {
  return [=](const Rule& rule) { return built_in(name, size, edges)(Rule::generations(rule, 3)); };
}

template <typename Parameter>
Make users(void (*step)(Parameter), Size size) {
  return [=](const Rule& rule) {
    return make_engine(gpu::user_engine(gpu::builtin_kernel(step), Parameter::shape_),
                       {size, Edges::torus, rule});
  };
}

// Its warps straddle its rows of threads.
constexpr auto odd_shape = Life::Shape().block(22, 5).halo_threads(1, 1);

void odd_step(Life::Bytes<odd_shape> life) {
  const int state = life.alive(life.x(), life.y());
  if (!life.in_halo()) life.set(life.x(), life.y(), state);
}

std::vector<Case> cases() {
  return {
      {"shift", built_in("shift", {131, 5}, Edges::torus)},
      {"rows", built_in("row-per-thread", {37, 170}, Edges::torus)},
      {"columns", built_in("column-per-thread", {170, 37}, Edges::dead)},
      {"per_cell", built_in("per-cell", {70, 11}, Edges::clamp)},
      {"per_cell_8x8", built_in("per-cell", {30, 21}, Edges::torus, BlockShape{8, 8})},
      {"per_cell_1x256", built_in("per-cell", {3, 300}, Edges::torus, BlockShape{1, 256})},
      {"tiled", built_in("tiled", {600, 41}, Edges::torus)},
      {"tiled_8x8", built_in("tiled", {300, 70}, Edges::dead, BlockShape{8, 8})},
      {"packed", built_in("packed", {4300, 21}, Edges::torus)},
      {"strips", fused({4096, 70}, Edges::torus, {2, false, true}), true},
      {"strips_with_seams", fused({4150, 67}, Edges::clamp, {1, false, true}), true},
      {"tiles", fused({391, 90}, Edges::torus, {4, false})},
      {"tiles_on_a_large_card", fused({900, 200}, Edges::dead, {132, false})},
      {"lookup", ageing("lookup", {300, 41}, Edges::torus)},
      {"planes", ageing("planes", {4150, 14}, Edges::torus), true},
      {"users_wide_loads", users(mapped_wide_loads::step, {600, 21})},
      {"users_generations", users(mapped_generations::step, {4000, 20})},
      {"users_odd_block", users(odd_step, {50, 8})},
  };
}

std::vector<Point> some_cells(Rect board, size_t count) {
  std::vector<Point> cells = {board.corner(), {board.right() - 1, board.bottom() - 1}};
  for (std::mt19937 random(1); cells.size() < count;) {
    cells.push_back(board.corner() + Point{static_cast<int64_t>(random() % board.width),
                                           static_cast<int64_t>(random() % board.height)});
  }
  return cells;
}

gpu::Board memory_of(const Engine& engine) {
  return dynamic_cast<const gpu::DeviceEngine&>(engine).board();
}

int64_t address_of(const gpu::Board& board, Point cell) {
  using gpu::group_cells;
  const int64_t in_group = cell.x % 4 * 4 + cell.x % group_cells / 32;
  return cell.y * board.pitch + (board.layout == gpu::Layout::bytes ? cell.x
                                 : board.layout == gpu::Layout::bits
                                     ? cell.x / 8
                                     : cell.x / group_cells * 16 + in_group);
}

Point running_block() { return {blockIdx.x, blockIdx.y}; }

void run_a_pass(Engine& engine) { engine.advance(engine.generations_per_pass(), {}); }

struct Watched {
  std::vector<std::vector<ThreadId>> writers;  // Of each cell.
  std::vector<cudaLaunchConfig_t> launches;
};

// The board is empty, so a write clears the mark that is put in each cell's place. Only the last
// launches count: those before them make seams or sums.
Watched watch_a_pass(Engine& engine, const std::vector<Point>& cells, int last_launches) {
  Watched seen{.writers = std::vector<std::vector<ThreadId>>(cells.size())};
  const gpu::Board target = memory_of(engine);
  shim::Watch watch;
  int launch = 0;
  watch.on_launch = [&](const cudaLaunchConfig_t&) { ++launch; };
  run_a_pass(engine);

  launch = last_launches - launch - 1;
  std::vector<uint8_t*> places;
  places.reserve(cells.size());
  for (const Point cell : cells) places.push_back(target.data + address_of(target, cell));
  watch.on_launch = [&](const cudaLaunchConfig_t& config) {
    if (++launch < 0) return;
    seen.launches.push_back(config);
    for (uint8_t* place : places) *place = 1;
  };
  watch.after_turn = [&](int thread) {
    const auto is_clear = [](const uint8_t* place) { return *place == 0; };
    if (launch < 0 || std::ranges::none_of(places, is_clear)) return;
    for (size_t i = 0; i < places.size(); ++i) {
      if (is_clear(places[i])) seen.writers[i].push_back({launch, running_block(), thread});
    }
    for (uint8_t* place : places) *place = 1;
  };
  run_a_pass(engine);
  return seen;
}

void expect_writers_as_mapped(Engine& engine, std::vector<Point> cells, bool repeats_rows) {
  const std::shared_ptr<const WorkMap> map = engine.work_map();
  const Watched seen = watch_a_pass(engine, cells, map->launches);
  for (size_t i = 0; i < cells.size(); ++i) {
    const ThreadId named = map->share_of(cells[i]).writer;
    EXPECT_EQ(std::ranges::count(seen.writers[i], named), 1) << cells[i].x << ", " << cells[i].y;
    EXPECT_LE(seen.writers[i].size(), repeats_rows ? 2 : 1);
  }
  int64_t blocks = 0;
  for (const cudaLaunchConfig_t& launch : seen.launches) {
    blocks += int64_t{launch.gridDim.x} * launch.gridDim.y;
    EXPECT_EQ(launch.blockDim.x * launch.blockDim.y, map->block_threads);
  }
  EXPECT_EQ(blocks, map->blocks);
  EXPECT_EQ(map->generations, engine.generations_per_pass());
}

class Mapped : public testing::TestWithParam<Case> {};

TEST_P(Mapped, TheThreadThatItNamesWritesTheCell) {
  const auto engine = GetParam().make(Rule());
  expect_writers_as_mapped(*engine, some_cells(whole(engine->spec().size), 120),
                           GetParam().repeats_rows);
}

// Shows life at these bytes to one thread alone. Under a rule by which all life spreads, it comes
// out on the next board only if that thread loads them.
bool is_loaded(Engine& engine, const ThreadId& reader, int64_t address, int bytes) {
  const gpu::Board source = memory_of(engine);
  std::memset(source.data, 0, source.pitch * source.height);
  const auto show = [&](int value) {
    return [&, value](int thread) {
      if (thread != reader.thread || running_block() != reader.block) return;
      std::memset(source.data + address, value, bytes);
    };
  };
  shim::Watch watch;
  watch.before_turn = show(source.layout == gpu::Layout::bytes ? 1 : 0xFF);
  watch.after_turn = show(0);
  run_a_pass(engine);
  watch.before_turn = watch.after_turn;
  return engine.live_cells().population > 0;
}

TEST_P(Mapped, EachLaneLoadsTheBytesThatItIsSaidTo) {
  const auto engine = GetParam().make(parse_rule("B12345678/S012345678"));
  const std::shared_ptr<const WorkMap> map = engine->work_map();
  const gpu::Board memory = memory_of(*engine);
  const Point cell{memory.width / 3, memory.height / 3};
  const ThreadId writer = map->share_of(cell).writer;
  const std::vector<LaneLoad> load = map->load_of(cell);
  const auto own = std::ranges::find(load, writer.lane(), &LaneLoad::lane);
  ASSERT_NE(own, load.end());
  EXPECT_TRUE(own->cells.contains(cell));

  int checked = 0;
  for (const LaneLoad& lane : load) {
    ThreadId reader = writer;
    reader.thread += lane.lane - writer.lane();
    // What a lane loads for nobody leaves no trace, and the seams are no part of the board.
    const bool writes = !lane.cells.empty() && map->share_of(lane.cells.corner()).writer == reader;
    if (!writes || lane.address >= memory.pitch * memory.height) continue;
    EXPECT_EQ(lane.address, address_of(memory, lane.cells.corner()));
    if (checked++ % 5 != 0) continue;
    EXPECT_TRUE(is_loaded(*engine, reader, lane.address, lane.bytes)) << "lane " << lane.lane;
  }
  EXPECT_GT(checked, 2);

  const ThreadId stranger = map->share_of({memory.width * 5 / 6, memory.height * 5 / 6}).writer;
  EXPECT_FALSE(is_loaded(*engine, stranger, own->address, own->bytes));
}

bool same(WorkUnit unit, const ThreadId& a, const ThreadId& b) {
  return a.launch == b.launch && a.block == b.block &&
         (unit == WorkUnit::block || (unit == WorkUnit::warp ? a.warp() == b.warp() : a == b));
}

TEST_P(Mapped, PiecesCoverTheBoardOnceAndEachHasOneWriter) {
  const std::shared_ptr<const WorkMap> map = GetParam().make(Rule())->work_map();
  for (const WorkUnit unit : {WorkUnit::thread, WorkUnit::warp, WorkUnit::block}) {
    const std::vector<Rect> pieces = pieces_over(*map, unit, map->board.grown(9), SIZE_MAX);
    int64_t covered = 0;
    for (const Rect piece : pieces) {
      covered += piece.size().cells();
      const Share last = map->share_of({piece.right() - 1, piece.bottom() - 1});
      ASSERT_EQ(last.of(unit), piece);
      ASSERT_TRUE(same(unit, last.writer, map->share_of(piece.corner()).writer));
    }
    EXPECT_EQ(covered, map->board.size().cells());
    EXPECT_TRUE(pieces_over(*map, unit, map->board, pieces.size() - 1).empty());

    for (const Point cell : some_cells(map->board, 5)) {
      std::vector<Rect> own = pieces;
      std::erase_if(own, [&](Rect piece) {
        return !same(unit, map->share_of(piece.corner()).writer, map->share_of(cell).writer);
      });
      EXPECT_EQ(map->pieces_of(unit, cell), own);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(WorkMap, Mapped, testing::ValuesIn(cases()),
                         [](const auto& test) { return test.param.name; });

TEST(WorkMap, FollowsALaunchThatIsSplit) {
  constexpr int64_t widest = 1 << 18;
  const auto engine = built_in("packed", {widest + 4200, 5}, Edges::torus)(Rule());
  ASSERT_EQ(engine->work_map()->launches, 2);
  expect_writers_as_mapped(*engine, {{widest - 1, 0}, {widest, 0}, {widest + 4199, 4}}, false);
}

TEST(WorkMap, CountsTheSectorsOfALoad) {
  const auto expect = [](const Make& make, int64_t sectors, int64_t used, bool coalesced) {
    const Traffic traffic = traffic_of(make(Rule())->work_map()->load_of({700, 40}));
    EXPECT_EQ(std::ssize(traffic.sectors), sectors);
    EXPECT_EQ(traffic.used_bytes(), used);
    EXPECT_EQ(traffic.coalesced(), coalesced);
  };
  const Size size{4096, 64};
  expect(built_in("row-per-thread", size, Edges::torus), 32, 32, false);
  expect(built_in("column-per-thread", size, Edges::torus), 1, 32, true);
  expect(built_in("per-cell", size, Edges::torus, BlockShape{8, 8}), 4, 32, false);
  expect(built_in("per-cell", size, Edges::torus, BlockShape{1, 256}), 32, 32, false);
  expect(built_in("tiled", size, Edges::torus), 16, 512, true);
  expect(built_in("packed", size, Edges::torus), 16, 512, true);
}

TEST(WorkMap, OneRunIsCoalescedWhereverItStartsAndTwoFarApartAreNot) {
  const auto traffic = [](int64_t second) {
    return traffic_of(std::array{LaneLoad{0, 16, 16}, LaneLoad{1, second, 16}});
  };
  EXPECT_TRUE(traffic(32).coalesced());
  EXPECT_FALSE(traffic(48).coalesced());
  EXPECT_EQ(traffic(16).used_bytes(), 16);
  EXPECT_EQ(traffic(16).fetched_bytes(), 32);
}

TEST(WorkMap, TheCpusEnginesHaveNone) {
  for (const char* name : {"cpu-array", "cpu-simd", "hashlife"}) {
    EXPECT_EQ(make_universe(info_of(name), {{64, 64}}, {})->work_map(), nullptr);
  }
}

constexpr int64_t side = gpu::sparse::tile_side;

// Passes the jobs on to `sparse`'s own kernel, and keeps the pool that the last one was for.
struct OverheardPass final : gpu::Kernel {
  void launch(gpu::Launch shape, void* job) const override {
    pool = static_cast<gpu::sparse::PassJob*>(job)->pool;
    kernel->launch(shape, job);
  }
  KernelResources resources(const gpu::Launch& shape) const override {
    return kernel->resources(shape);
  }

  std::shared_ptr<const gpu::Kernel> kernel = gpu::sparse::any_counts_pass();
  mutable gpu::sparse::Pool pool{};
};

// The board is one tile, and nothing changes. A row that is hidden from one lane is lost.
TEST(SparseMap, TheLaneThatItNamesLoadsAndWritesTheRow) {
  using namespace gpu::sparse;
  const Rect board = whole({side, side});
  const auto map = gpu::sparse_map(board, Edges::dead, {});
  for (const int64_t y : {0, 3, 4, 50, 103}) {
    const auto pass = std::make_shared<OverheardPass>();
    TilePool tiles({Edges::dead, axis_of(side), axis_of(side)}, parse_rule("B/S012345678"), pass,
                   std::nullopt);
    tiles.paste(SoupArea{board, {1}}, Blend::add, {});
    const int named = map->share_of({40, y}).writer.lane();
    std::vector<int> writers;
    uint32_t written = 1;
    shim::Watch watch;
    watch.before_turn = [&](int thread) {
      pass->pool.next_cells[1].row[y].word[0] = 1;
      pass->pool.cells[1].row[y].word[0] = thread == named ? 0 : 0xFF00;
    };
    watch.after_turn = [&](int thread) {
      if (pass->pool.next_cells[1].row[y].word[0] == 1) return;
      written = pass->pool.next_cells[1].row[y].word[0];
      writers.push_back(thread);
    };
    tiles.advance(pass_generations);
    EXPECT_EQ(writers, std::vector{named});
    EXPECT_EQ(written, 0);
    EXPECT_EQ(map->load_of({40, y})[named - halo / lane_rows].cells, (Rect{0, y, side, 1}));
  }
}

int64_t cells_in(const View& view) {
  return std::ranges::count(view.image->shades(), full_shade) << 2 * view.level;
}

TEST(SparseMap, ShowsTheTilesThatAreAwakeAtAnyLevel) {
  const Cells glider(picture(".o./..o/ooo"));
  const Cells still(picture("oo/oo"));
  const Place far{Int(side) << 70, -3 * side};
  World world(engines_under_test(), {"sparse"},
              Pattern{.cells = glider.moved(far).blended(still.moved(far + Point{4 * side, 0}),
                                                         Blend::add)});
  world.advance(int64_t{20} * gpu::sparse::pass_generations);
  const Universe& universe = world.universe();
  const std::shared_ptr<const WorkMap> map = universe.work_map();
  const Box around = box_at(far, {1, 1}).grown(6 * side);
  const auto awake = [&](const Place& cell, int level) {
    const View view = universe.view_awake(around, level);
    const Place texel{(cell.x - view.origin.x) >> level, (cell.y - view.origin.y) >> level};
    return view.image->shades()[to_int64(texel.y * view.image->size().width + texel.x)] != 0;
  };

  const Place flown = far + Point{61, 61};
  ASSERT_GT(world.read(box_at(flown, {1, 1}).grown(2)).population(), 0);
  const Box tile = Box(map->share_of(to_point(flown - *map->origin)).warp).moved(*map->origin);
  for (const int level : {0, 3, 7}) {
    EXPECT_TRUE(awake(tile.corner(), level));
    EXPECT_TRUE(awake({tile.right() - 1, tile.bottom() - 1}, level));
    EXPECT_FALSE(awake(far + Point{4 * side, 0}, level));
  }
  EXPECT_TRUE(awake(flown, 50));
  const int64_t tiles = std::get<TileCounts>(universe.counts()).awake;
  EXPECT_EQ(cells_in(universe.view_awake(around, 0)), tiles * side * side);
  EXPECT_EQ(cells_in(universe.view_awake(around, 3)), tiles * side * side);
}

TEST(SparseMap, TilesAreCutShortAtABorder) {
  const Size size{2 * side + 5, side + 30};
  const World world(engines_under_test(), {"sparse"}, SoupBoard{{size, Edges::torus}, {0.3}});
  const std::shared_ptr<const WorkMap> map = world.universe().work_map();
  EXPECT_EQ(Box(map->board).moved(*map->origin), world.area());
  const std::vector<Rect> tiles = pieces_over(*map, WorkUnit::warp, map->board, 100);
  EXPECT_EQ(std::ssize(tiles), std::get<TileCounts>(world.universe().counts()).awake);
  EXPECT_EQ(tiles.front().size(), (Size{side / 2, side}));
  EXPECT_EQ(cells_in(world.universe().view_awake(whole_plane(), 0)), size.cells());

  const Traffic traffic = traffic_of(map->load_of(tiles.front().corner()));
  EXPECT_EQ(traffic.sectors.size(), 32);
  EXPECT_EQ(traffic.used_bytes(), 512);
}

}  // namespace
}  // namespace warplife
