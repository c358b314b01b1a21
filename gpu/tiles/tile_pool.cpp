#include "gpu/tiles/tile_pool.hpp"

#include <fmt/format.h>

#include <bit>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/memory_budget.hpp"
#include "core/base/units.hpp"
#include "gpu/device.hpp"

namespace warplife::gpu::sparse {
namespace {

constexpr int warps_in_block = pass_threads / warp_lanes;

// With these, the directory's size still fits 32 bits.
constexpr int64_t most_slots = int64_t{1} << 27;

// Numbers start again long before an old `wakes_at` could be taken for a new one.
constexpr unsigned last_pass = 1U << 30;

// A preview that failed leaves the spare array showing no phase at all.
constexpr int spoiled = -1;

int64_t tiles_on(const Terrain& terrain) {
  if (terrain.edges == Edges::open) return INT64_MAX;
  return int64_t{terrain.across.tiles} * terrain.down.tiles;
}

// Every tile and all its neighbours leave it under the three quarters that make a pass fail.
uint64_t entries_for(const Terrain& terrain, int64_t capacity) {
  return std::bit_ceil<uint64_t>(std::min(9 * capacity, tiles_on(terrain)) * 3 / 2 + 4);
}

uint64_t bytes_for(const Terrain& terrain, int64_t capacity) {
  return (capacity + 1) * (2 * (sizeof(Tile) + sizeof(Key)) + sizeof(unsigned)) +
         entries_for(terrain, capacity) * (sizeof(Entry) + 3 * sizeof(Key));
}

Workload workload_of(int64_t launches, uint64_t tiles, double gates) {
  constexpr double shifts_and_borrowed_digests = 2 * lane_rows + 2 * (2 * group_words + 2);
  constexpr double loading_and_waking = 450;  // A lane's, as Nsight Compute counts them.
  constexpr double cache_turns = 390;         // A warp's, for its loads, stores and shuffles.
  const double a_lane =
      pass_generations * (lane_rows * group_words * gates + shifts_and_borrowed_digests) +
      loading_and_waking;
  const double useful = tile_side * tile_side / 32.0 * pass_generations * gates;
  const auto count = static_cast<double>(tiles);
  return {.launches = static_cast<double>(launches),
          .bytes = count * 2 * sizeof(Tile),
          .operations = count * useful,
          .repeated_operations = count * (warp_lanes * a_lane - useful),
          .cache_operations = count * cache_turns,
          .launches_early = true};
}

}  // namespace

// One allocation, as each takes longer than many passes.
struct TilePool::Storage {
  Storage(const Terrain& terrain, int64_t slots, Ledger* ledger)
      : buffer(bytes_for(terrain, slots)) {
    auto* next = buffer.as<uint8_t>();
    const auto carve = [&]<typename Element>(Element*& array, uint64_t count) {
      array = reinterpret_cast<Element*>(std::exchange(next, next + count * sizeof(Element)));
    };
    layout.terrain = terrain;
    layout.ledger = ledger;
    layout.capacity = static_cast<unsigned>(slots);
    layout.entries = static_cast<unsigned>(entries_for(terrain, slots));
    carve(layout.cells, slots + 1);
    carve(layout.next_cells, slots + 1);
    carve(layout.directory, layout.entries);
    carve(layout.owners, slots + 1);
    carve(spare_owners, slots + 1);
    carve(layout.known, layout.entries);
    carve(layout.queues, 2 * uint64_t{layout.entries});
    carve(layout.returned_slots, slots);
  }

  DeviceBuffer buffer;
  Pool layout{};
  Key* spare_owners = nullptr;
};

TilePool::TilePool(const Terrain& terrain, const Rule& rule, std::shared_ptr<const Kernel> kernel,
                   std::optional<uint64_t> memory)
    : rule_(rule, stream_), kernel_(std::move(kernel)), memory_(memory) {
  pool_.terrain = terrain;
  rebuild(0, {}, {});
}

int64_t TilePool::held() const {
  return std::min<int64_t>(ledger_.slots_taken - ledger_.slots_returned, pool_.capacity);
}

int64_t TilePool::highest_slot() const {
  return std::min<int64_t>(ledger_.slots_taken, pool_.capacity);
}

// Half, as the old pool is still there while the new one fills.
int64_t TilePool::most_tiles() const {
  const uint64_t own = storage_ ? storage_->buffer.bytes() : 0;
  const uint64_t budget =
      memory_ ? *memory_ : MemoryBudget::board(device_processor().free_bytes() + own);
  int64_t most = 0;
  for (int64_t step = most_slots / 2; step > 0; step /= 2) {
    if (bytes_for(pool_.terrain, most + step) <= budget) most += step;
  }
  return std::max<int64_t>(most, pool_.capacity);
}

void TilePool::require_room(double tiles) const {
  if (tiles <= pool_.capacity) return;
  const int64_t most = most_tiles();
  if (tiles <= static_cast<double>(most)) return;
  throw OutOfMemory(
      fmt::format("the pattern needs more than the {} tiles that fit in sparse's budget of {} of "
                  "GPU memory",
                  most, format_bytes(bytes_for(pool_.terrain, most))));
}

int64_t TilePool::ample_for(int64_t tiles) const {
  const int64_t one_wave = int64_t{2} * warps_in_block * device().info.multiprocessors;
  return std::min(2 * tiles + one_wave, tiles_on(pool_.terrain));
}

bool TilePool::oversized_for(int64_t tiles) const { return pool_.capacity > 4 * ample_for(tiles); }

// A pool that will do is kept, as a new one needs memory beside it.
int64_t TilePool::capacity_for(int64_t tiles) const {
  const int64_t ample = ample_for(tiles);
  if (oversized_for(tiles)) return ample;
  if (pool_.capacity >= std::min(tiles + tiles / 2 + 1, ample)) return pool_.capacity;
  return std::min(ample, most_tiles());
}

void TilePool::read_ledger() { stream_.copy(&ledger_, pool_.ledger, sizeof ledger_); }

// Pastes the pool's own tiles into an empty one: a new one, or its spare arrays. That drops what a
// failed pass left behind and the entries that gliders did, and wakes every tile.
void TilePool::rebuild(int64_t tiles, Rect cleared, Spot move) {
  const Listed old{{pool_.owners, pool_.cells, storage_ ? highest_slot() + 1 : 0}, cleared, move};
  const std::shared_ptr<Storage> old_storage = storage_;
  require_room(static_cast<double>(std::max<int64_t>(tiles, 1)));
  if (const int64_t capacity = capacity_for(tiles); capacity != pool_.capacity) {
    storage_ = std::make_shared<Storage>(pool_.terrain, capacity, device_ledger_.as<Ledger>());
    pool_ = storage_->layout;
  } else {
    std::swap(pool_.cells, pool_.next_cells);
    std::swap(pool_.owners, storage_->spare_owners);
  }
  const uint64_t slots = pool_.capacity + uint64_t{1};
  computed_before_ += ledger_.tiles_computed;
  stream_.zero(pool_.ledger, sizeof(Ledger));
  stream_.zero(pool_.cells, slots * sizeof(Tile));
  stream_.zero(pool_.owners, slots * sizeof(Key));
  stream_.zero(pool_.returned_slots, pool_.capacity * sizeof(unsigned));
  stream_.zero(pool_.directory, pool_.entries * sizeof(Entry));
  paste_tiles(pool_, old, Blend::add, stream());
  stream_.zero(pool_.next_cells, slots * sizeof(Tile));
  read_ledger();
  pass_ = 1;
  previewed_.reset();
}

void TilePool::recover() {
  if (ledger_.failed_pass == 0) return;
  // If it has failed twice running, a pool of this size will not do.
  if (std::exchange(just_recovered_, false)) require_room(pool_.capacity + 1.0);
  rebuild(held(), {}, {});
  just_recovered_ = true;
}

void TilePool::launch_pass(int generations, int64_t tiles) {
  const int64_t blocks =
      std::max<int64_t>(divide_up(tiles, warps_in_block), device().info.multiprocessors);
  ++launches_;
  PassJob job{pool_, rule_.get(), pass_, generations};
  kernel_->launch({dim3(static_cast<unsigned>(blocks)), dim3(pass_threads), stream(), 0, true},
                  &job);
}

int64_t TilePool::run_passes(int64_t passes) {
  if (std::exchange(previewed_, std::nullopt)) {
    check(cudaMemcpyAsync(pool_.next_cells, pool_.cells, (highest_slot() + 1) * sizeof(Tile),
                          cudaMemcpyDefault, stream()),
          "copy memory");
  }
  const unsigned first = pass_;
  const int64_t expected = awake() + awake() / 4;
  for (; pass_ < first + passes; ++pass_) {
    launch_pass(pass_generations, expected);
    std::swap(pool_.cells, pool_.next_cells);
  }
  read_ledger();
  if (ledger_.failed_pass != 0) {
    if ((pass_ - ledger_.failed_pass) % 2 != 0) std::swap(pool_.cells, pool_.next_cells);
    pass_ = ledger_.failed_pass;
  }
  return pass_ - first;
}

bool TilePool::try_preview(int phase) {
  if (phase == 0 || previewed_ == phase) return true;
  launch_pass(phase, ledger_.known);
  read_ledger();
  previewed_ = ledger_.failed_pass == 0 ? phase : spoiled;
  return previewed_ == phase;
}

int64_t TilePool::advance(int64_t generations) {
  recover();
  if (pass_ > last_pass || oversized_for(held())) rebuild(held(), {}, {});
  const int began = phase_;
  const int64_t wanted = (began + generations) / pass_generations;
  const int rest = static_cast<int>((began + generations) % pass_generations);
  const int64_t passes = wanted == 0 || all_asleep() ? wanted : run_passes(wanted);
  if (passes > 0) phase_ = 0;
  if (ledger_.failed_pass == 0 && try_preview(rest)) phase_ = rest;
  const int64_t done = passes * pass_generations + phase_ - began;
  if (done > 0) just_recovered_ = false;
  return done;
}

Pool TilePool::present() {
  if (phase_ == 0) return pool_;
  while (previewed_ != phase_) {
    recover();
    try_preview(phase_);
  }
  just_recovered_ = false;
  Pool previewed = pool_;
  std::swap(previewed.cells, previewed.next_cells);
  return previewed;
}

TileList TilePool::tiles() {
  const Pool now = present();
  return {now.owners, now.cells, highest_slot() + 1};
}

void TilePool::prepare_edit(int64_t more_tiles, Rect cleared, Spot move) {
  const Pool now = present();
  const auto count = [&](unsigned long long* total) {
    count_tiles(Listed{tiles(), cleared, {}}, total, stream());
  };
  const int64_t needed = std::min(counted(count) + more_tiles, tiles_on(pool_.terrain));
  const Pool before = std::exchange(pool_, now);
  try {
    rebuild(needed, cleared, move);
  } catch (const OutOfMemory&) {
    pool_ = before;
    throw;
  }
  phase_ = 0;
  just_recovered_ = false;
}

TileCounts TilePool::counts(double gates) const {
  const int64_t awake_with_cells = counted([&](unsigned long long* total) {
    count_held(pool_, awake_keys(), awake(), total, stream());
  });
  return {.awake = awake(),
          .asleep = held() - awake_with_cells,
          .capacity = pool_.capacity,
          .side = tile_side,
          .bytes = storage_->buffer.bytes(),
          .spent = workload_of(launches_, computed_before_ + ledger_.tiles_computed, gates)};
}

}  // namespace warplife::gpu::sparse
