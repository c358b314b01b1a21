// The host's side of `sparse`: it launches passes, and keeps the pool the right size.
//
// The pool itself only ever stands at a whole pass. A generation between two is a preview, worked
// out for every tile into the spare array, so that looking at it wakes nothing.
#pragma once

#include <memory>
#include <optional>

#include "core/life/engine_counts.hpp"
#include "gpu/device_rule.hpp"
#include "gpu/kernel.hpp"
#include "gpu/tiles/operations.hpp"

namespace warplife::gpu::sparse {

// Whatever throws OutOfMemory leaves the cells as they were.
class TilePool {
 public:
  // `memory` stands in for the budget of half the GPU's free memory.
  TilePool(const Terrain& terrain, const Rule& rule, std::shared_ptr<const Kernel> kernel,
           std::optional<uint64_t> memory);

  int phase() const { return phase_; }  // Generations since the last whole pass.
  // The tiles that the next pass computes. The keys are in device memory.
  int64_t awake() const { return ledger_.awake[pass_ % 3]; }
  const Key* awake_keys() const { return pool_.queue_for(pass_); }
  bool all_asleep() const { return ledger_.failed_pass == 0 && awake() == 0; }

  // Returns the generations done, which are fewer if the pool filled. The next call then grows it.
  int64_t advance(int64_t generations);

  // The present generation. These hold until the next change.
  TileList tiles();
  Pool present();

  // Kills the cells of `cleared`, and then blends the supply in. Every tile wakes.
  template <typename Supply>
  void paste(const Supply& supply, Blend blend, Rect cleared) {
    const auto count = [&](unsigned long long* total) { count_tiles(supply, total, stream()); };
    prepare_edit(blend == Blend::erase ? 0 : counted(count), cleared, {});
    paste_tiles(pool_, supply, blend, stream());
    read_ledger();
  }
  void kill(Rect area) { prepare_edit(0, area, {}); }
  void move(Spot by) { prepare_edit(0, {}, by); }

  int64_t most_tiles() const;  // That the budget allows.
  void require_room(double tiles) const;
  TileCounts counts(double gates) const;  // The circuit's, for each word of cells.
  int64_t held() const;                   // Tiles with a slot.

  const Stream& queue() const { return stream_; }
  cudaStream_t stream() const { return stream_.get(); }

  // Runs kernels that add to a counter.
  template <typename Count>
  int64_t counted(Count count) const {
    unsigned long long total = 0;
    stream_.zero(counter_.as<void>(), sizeof total);
    count(counter_.as<unsigned long long>());
    stream_.copy(&total, counter_.as<void>(), sizeof total);
    return static_cast<int64_t>(total);
  }

 private:
  struct Storage;

  int64_t highest_slot() const;
  int64_t ample_for(int64_t tiles) const;
  bool oversized_for(int64_t tiles) const;
  int64_t capacity_for(int64_t tiles) const;
  void read_ledger();
  void launch_pass(int generations, int64_t tiles);
  int64_t run_passes(int64_t passes);
  bool try_preview(int phase);
  void recover();
  void prepare_edit(int64_t more_tiles, Rect cleared, Spot move);
  void rebuild(int64_t tiles, Rect cleared, Spot move);

  Stream stream_;
  RuleOnDevice rule_;
  std::shared_ptr<const Kernel> kernel_;
  std::optional<uint64_t> memory_;
  DeviceBuffer counter_{sizeof(unsigned long long)};
  DeviceBuffer device_ledger_{sizeof(Ledger)};
  std::shared_ptr<Storage> storage_;
  Pool pool_{};
  Ledger ledger_{};    // As of the last time that the host waited.
  unsigned pass_ = 1;  // The next.
  int phase_ = 0;
  int64_t launches_ = 0;
  uint64_t computed_before_ = 0;  // Tiles, before the ledger was last zeroed.
  std::optional<int> previewed_;  // The phase that the spare array shows, in place of the sleepers.
  bool just_recovered_ = false;
};

}  // namespace warplife::gpu::sparse
