// `sparse`'s pool, placed on the plane.
#include "core/life/universe.hpp"

#include <fmt/format.h>

#include "core/base/digits.hpp"
#include "core/base/error.hpp"
#include "core/life/dense/growth.hpp"
#include "core/life/dense/slicer.hpp"
#include "gpu/board/operations.hpp"
#include "gpu/device.hpp"
#include "gpu/device_engine.hpp"
#include "gpu/device_image.hpp"
#include "gpu/kernels/fused/compiled.hpp"
#include "gpu/kernels/fused/kernel_set.hpp"
#include "gpu/kernels/sparse/kernels.hpp"
#include "gpu/maps/maps.hpp"
#include "gpu/nvrtc.hpp"
#include "gpu/tiles/plain_tiles.hpp"

namespace warplife::gpu {
namespace sparse {
namespace {

// Tiles are numbered in 32 bits. On the plane the pool follows the pattern, so this limits how wide
// that is, and not where.
constexpr int64_t widest = int64_t{1} << 36;
constexpr Rect in_range = centred({2 * widest, 2 * widest});
constexpr int highest_level = 40;  // All that is in range is within four texels.

// Launches only queue work, so a stop request waits for this much.
constexpr Seconds longest_batch{0.003};

constexpr int64_t quick_to_read = 1024;  // Tiles.

struct Circuit {
  std::shared_ptr<const Kernel> kernel;
  double gates = 0;
};

Circuit circuit_for(const Rule& rule) {
  if (rule == Rule(conway)) return {conway_pass(), conway_kernels().gates};
  if (!nvrtc_unavailable()) {
    const std::optional<Circuit> own = if_it_compiles([&] {
      const RuleCircuit circuit = circuit_of(rule);
      return Circuit{rule_kernel(circuit.sparse_kernel()), circuit.gates};
    });
    if (own) return *own;
  }
  if (rule.life_like()) return {any_counts_pass(), any_counts_kernels().gates};
  return {any_table_pass(), any_table_kernels().gates};
}

Terrain terrain_of(const BoardSpec& spec) {
  if (spec.edges == Edges::open) return {Edges::open, {}, {}};
  return {spec.edges.x.edges, axis_of(static_cast<int>(spec.size.width)),
          axis_of(static_cast<int>(spec.size.height))};
}

class TiledUniverse final : public Universe {
 public:
  TiledUniverse(const BoardSpec& spec, const Circuit& circuit, const EngineOptions& options)
      : spec_(spec),
        gates_(circuit.gates),
        pool_(terrain_of(spec), spec.rule, circuit.kernel, options.memory) {
    if (open()) return;
    const Terrain terrain = terrain_of(spec);
    board_ = rect_at({terrain.across.first, terrain.down.first}, spec.size);
    origin_ = centred(spec.size).corner() - board_.corner();
  }

  Box area() const override { return open() ? Box{} : on_plane(board_); }

  void advance(const Int& at_most, Seconds budget, const std::stop_token& stop,
               Progress& done) override {
    const ProfilerRange range("advance");
    const Instant deadline = clock_now() + budget;
    const Seconds batch = std::min(budget, longest_batch);
    for (Int left = at_most; left > 0 && !stop.stop_requested();) {
      const Instant before = clock_now();
      const Int gone = pool_.all_asleep() ? skip(left) : run_batch(left, batch);
      const Instant now = clock_now();
      left -= gone;
      done += {gone, now - before};
      done.full = left > 0;
      if (now + (now - before) / 2 > deadline) break;
    }
  }

  Extent extent() const override {
    const ProfilerRange range("census");
    const TileList tiles = pool_.tiles();
    TileTally tally = empty_tally();
    staging_.reserve(sizeof tally);
    pool_.queue().copy(staging_.as<void>(), &tally, sizeof tally);
    tally_tiles(tiles, staging_.as<TileTally>(), pool_.stream());
    pool_.queue().copy(&tally, staging_.as<void>(), sizeof tally);
    if (tally.population == 0) return {};
    return {static_cast<int64_t>(tally.population),
            on_plane({tally.left, tally.top, tally.right - tally.left, tally.bottom - tally.top})};
  }

  EngineCounts counts() const override { return pool_.counts(gates_); }
  std::optional<uint64_t> tile_bytes() const override { return pool_.held() * sizeof(Tile); }

  View view(const Box& cells, int level) const override {
    return view_by(cells, level, [this](auto... texels) {
      count_texels(pool_.tiles(), texels..., pool_.stream());
    });
  }

  View view_awake(const Box& cells, int level) const override {
    return view_by(cells, level, [this](auto... texels) {
      cover_texels(pool_.awake_keys(), pool_.awake(), board_, texels..., pool_.stream());
    });
  }

  std::shared_ptr<const WorkMap> work_map() const override {
    return sparse_map(board_, spec_.edges.x.edges, origin_);
  }

  Cells read(const Box& cells) const override { return snapshot(cells).take({}); }

  Snapshot snapshot(const Box& cells) const override {
    const ProfilerRange range("read");
    auto frozen = std::make_shared<LooseTiles>(pool_, in_pool(cells));
    const bool quick = frozen->list().count <= quick_to_read;
    auto take = [frozen = std::move(frozen), origin = origin_,
                 cells](const std::stop_token& stop) mutable {
      return std::exchange(frozen, nullptr)->to_cells(stop).moved(origin).crop(cells);
    };
    if (!quick) return {std::move(take), false};
    return {[taken = take({})](const std::stop_token&) { return taken; }};
  }

  void paste(const Cells& cells, Blend blend) override {
    const ProfilerRange range("write");
    if (open() && blend != Blend::erase) make_room(cells.bounds());
    const Rect frame = in_pool(cells.frame());
    const Cells added = cells.moved(-origin_).crop(frame);
    const Rect cleared = blend == Blend::copy ? frame : Rect{};
    if (blend == Blend::copy) blend = Blend::add;
    if (const Bitmap* bitmap = added.dense(); bitmap != nullptr && !frame.empty()) {
      const DeviceBuffer words(Bitmap::bytes_for(frame.size()));
      pool_.queue().copy(words.as<void>(), bitmap->words().data(), words.bytes());
      return edit(BitmapArea{frame, words.as<uint64_t>()}, blend, cleared);
    }
    const LooseTiles tiles(pool_, added);
    edit(Listed{tiles.list(), {}, {}}, blend, cleared);
  }

  void fill(const Box& cells, Soup soup) override {
    const ProfilerRange range("fill");
    if (soup.density <= 0) return pool_.kill(in_pool(cells));
    make_room(cells);
    const Rect inside = in_pool(cells);
    // Even counting the tiles of a soup that is far too large would take minutes.
    const double share_in_use = std::min(soup.density * tile_side * tile_side / 2, 1.0);
    pool_.require_room(to_double(Box(inside).cells()) / (tile_side * tile_side) * share_in_use);
    edit(SoupArea{inside, soup}, Blend::add, inside);
  }

  void clear(const Box& coming) override {
    require_narrow(coming);
    pool_.kill(board_);
    reach_ = {};
    make_room(coming);
  }

  void make_room(const Box& cells) override {
    if (!open() || cells.empty()) return;
    if (!on_plane(board_).contains(cells.grown(least_headroom(spec_.rule)))) {
      reach_ = extent().bounds;
      const Box both = enclosing(reach_, cells);
      require_narrow(both);
      centre_on(both);
    }
    reach_ = enclosing(reach_, cells);
  }

  void copy_from(const Universe& source, const Box& cells, const Place& shift) override {
    const ProfilerRange range("copy");
    if (const auto* dense = dynamic_cast<const DeviceEngine*>(source.engine())) {
      const Box wanted = intersection(cells, source.area()).moved(shift);
      make_room(wanted);
      const Rect inside = in_pool(wanted);
      if (inside.empty()) return;
      const Point corner = to_point(on_plane(inside).corner() - shift - source.area().corner());
      return edit(BoardArea{inside, dense->board(), corner}, Blend::add, {});
    }
    if (const auto* tiled = dynamic_cast<const TiledUniverse*>(&source)) {
      const Box live = tiled->extent().bounds;
      if (cells.contains(live) && try_line_up(*tiled, live.moved(shift), shift)) {
        return edit(Listed{tiled->pool_.tiles(), {}, {}}, Blend::add, {});
      }
    }
    Universe::copy_from(source, cells, shift);
  }

  bool try_copy_to(Engine& board, const Box& cells, Point corner) const override {
    auto* dense = dynamic_cast<DeviceEngine*>(&board);
    if (dense == nullptr || !on_plane(in_range).contains(cells)) return false;
    const Pool present = pool_.present();
    const Rect from = to_rect(cells.moved(-origin_));
    dense->write_with([&](const Board& target, cudaStream_t stream) {
      export_to_board(present, from.corner(), target, rect_at(corner, from.size()), stream);
    });
    return true;
  }

 private:
  bool open() const { return spec_.edges == Edges::open; }
  Box on_plane(Rect cells) const { return Box(cells).moved(origin_); }
  Rect in_pool(const Box& cells) const {
    return to_rect(intersection(cells.moved(-origin_), board_));
  }

  // count(origin, texels, level, counts) is as count_texels. On a bounded board, texels lie as a
  // dense engine's do.
  template <typename Count>
  View view_by(const Box& cells, int level, Count count) const {
    const ProfilerRange range("view");
    const Rect inside = in_pool(cells);
    if (inside.empty()) return {.origin = cells.corner(), .level = level};
    const Point first = open() ? Point{} : board_.corner();
    const Box texels = texels_over(inside.moved(-first), level);
    auto image = std::make_shared<DeviceImage>(size_of(texels));
    const uint64_t bytes = image->size().cells() * sizeof(unsigned long long);
    staging_.reserve(bytes);
    auto* counts = staging_.as<unsigned long long>();
    pool_.queue().zero(counts, bytes);
    count(first, to_rect(texels), std::min(level, highest_level), counts);
    shade_counts(counts, image->size().cells(), level, image->texels(), pool_.stream());
    pool_.queue().wait();
    return {origin_ + first + Place{texels.x << level, texels.y << level}, level, image};
  }

  template <typename Supply>
  void edit(const Supply& supply, Blend blend, Rect cleared) {
    pool_.paste(supply, blend, cleared);
    slicer_ = {};
  }

  // Whether the other's tiles can be taken as they are. An empty plane moves to make it so.
  bool try_line_up(const TiledUniverse& other, const Box& coming, const Place& shift) {
    if (!open()) return board_ == other.board_ && origin_ == other.origin_ + shift;
    if (extent().population > 0) return false;
    origin_ = other.origin_ + shift;
    reach_ = coming;
    return true;
  }

  void require_narrow(const Box& cells) const {
    if (!open() || (cells.width <= widest && cells.height <= widest)) return;
    throw OutOfMemory(
        fmt::format("that is too far for sparse, which holds at most {} cells across; hashlife has "
                    "no such limit",
                    with_commas(widest)));
  }

  void centre_on(const Box& cells) {
    const Place off_centre = cells.corner() - centred(cells).corner() - origin_;
    const Place tiles{off_centre.x / tile_side, off_centre.y / tile_side};
    if (!reach_.empty()) {
      pool_.move({static_cast<int>(-to_int64(tiles.x)), static_cast<int>(-to_int64(tiles.y))});
    }
    origin_ = origin_ + Place{tiles.x * tile_side, tiles.y * tile_side};
  }

  // Life spreads by at most a cell a generation.
  int64_t generations_with_room(int64_t wanted) {
    if (!open() || reach_.empty()) return wanted;
    const auto room = [this] {
      return to_int64(headroom(spec_, intersection(on_plane(board_), whole_plane()), reach_));
    };
    if (room() < wanted) {
      reach_ = extent().bounds;
      if (reach_.empty()) return wanted;
      if (headroom(spec_, whole_plane(), reach_) <= 0) throw_at_edge_of_plane();
      make_room(Box(reach_));
    }
    return std::min(wanted, room());
  }

  // Every pass would leave every tile as it is, so only the phase changes.
  Int skip(const Int& generations) {
    const int64_t rest = modulo(generations, pass_generations);
    const int64_t possible = generations_with_room(pass_generations);
    if (possible < pass_generations) return run(std::min(possible, to_int64(generations)));
    return generations - rest + run(rest);
  }

  int64_t run(int64_t generations) {
    const int64_t done = pool_.advance(generations);
    if (!reach_.empty()) reach_ = reach_.grown(done);
    return done;
  }

  int64_t run_batch(const Int& left, Seconds time) {
    const Instant start = clock_now();
    const int64_t to_a_whole_pass = slicer_.generations(time, pass_generations) - pool_.phase();
    const int64_t done = run(generations_with_room(std::min(to_int64(left), to_a_whole_pass)));
    slicer_.ran(done, clock_now() - start, time);
    return done;
  }

  BoardSpec spec_;
  double gates_;
  Rect board_ = in_range;  // In the pool's coordinates.
  Place origin_;           // Of those.
  Box reach_;              // On the plane, no live cell is outside it: it spares most counts.
  Slicer slicer_;
  mutable TilePool pool_;  // Looking may have to work a preview out again.
  mutable DeviceBuffer staging_;
};

}  // namespace
}  // namespace sparse

EngineInfo sparse_engine() {
  return {.processor = device_processor(),
          .rules = RuleSupport::plain,
          .guess = Guess{.generation = Seconds(6e-7),
                         .cell = Seconds(4.5e-14),
                         .copy = Seconds(2e-12),
                         .compile = Seconds(0.6)},
          .universe =
              [](const BoardSpec& spec, const EngineOptions& options) {
                return std::make_unique<sparse::TiledUniverse>(spec, sparse::circuit_for(spec.rule),
                                                               options);
              },
          .refuses_grid = [](const BoardSpec& spec) -> std::optional<std::string> {
            if (spec.edges != Edges::clamp) return std::nullopt;
            return "it needs open, torus or dead edges";
          },
          .widest = sparse::widest};
}

}  // namespace warplife::gpu
