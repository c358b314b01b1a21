// A GPU engine that is not dense and does not leap. hashlife computes its cells, and a generation
// seems to take a nanosecond for each that is alive.
#pragma once

#include <algorithm>
#include <atomic>
#include <memory>

#include "core/life/universe.hpp"
#include "cpu/engines.hpp"

namespace warplife {

// Of all the universes of one row.
struct TileLog {
  std::atomic<int> made = 0;
  std::atomic<int> copies = 0;  // From another universe, which need not leave the GPU.
  std::atomic<int> pastes = 0;  // From the host.
  std::atomic<int> fills = 0;
  std::atomic<uint64_t> budget = 0;  // The last one's, or 0 if it was given none.
};

class FakeTiles final : public Universe {
 public:
  static constexpr int pass = 12;
  static constexpr int side = 64;

  FakeTiles(const BoardSpec& spec, std::shared_ptr<TileLog> log)
      : real_(make_universe(find_engine(cpu::engines(), "hashlife"), spec, {},
                            {.threads = 1, .memory = 16 << 20})),
        log_(std::move(log)) {}

  void advance(const Int& at_most, Seconds budget, const std::stop_token& stop,
               Progress& done) override {
    const Seconds each(1e-9 * (1 + to_double(extent().population)));
    const auto passes = static_cast<int>(std::clamp(budget / each / pass, 1.0, 1000.0));
    const Int goal = std::min<Int>(at_most, passes * pass);
    Progress part;
    while (part.generations < goal && !stop.stop_requested()) {
      real_->advance(goal - part.generations, Seconds(1), stop, part);
    }
    done += {part.generations, each * to_double(part.generations)};
  }

  EngineCounts counts() const override {
    return TileCounts{.awake = to_int64(extent().population), .side = side};
  }
  void copy_from(const Universe& source, const Box& box, const Place& shift) override {
    ++log_->copies;
    real_->copy_from(source, box, shift);
  }
  void paste(const Cells& cells, Blend blend) override {
    ++log_->pastes;
    real_->paste(cells, blend);
  }
  void fill(const Box& box, Soup soup) override {
    ++log_->fills;
    real_->fill(box, soup);
  }

  Box area() const override { return real_->area(); }
  Extent extent() const override { return real_->extent(); }
  View view(const Box& box, int level) const override { return real_->view(box, level); }
  Cells read(const Box& box) const override { return real_->read(box); }
  Snapshot snapshot(const Box& box) const override { return real_->snapshot(box); }
  void clear(const Box& coming) override { real_->clear(coming); }

 private:
  std::unique_ptr<Universe> real_;
  std::shared_ptr<TileLog> log_;
};

inline constexpr uint64_t fake_gpu_bytes = uint64_t{1} << 33;

inline EngineInfo fake_tiles(const std::shared_ptr<TileLog>& log) {
  return {.name = "tiles",
          .processor = {true, [] { return std::nullopt; }, [] { return fake_gpu_bytes; }},
          .rules = RuleSupport::plain,
          .universe =
              [log](const BoardSpec& spec, const EngineOptions& options) {
                ++log->made;
                log->budget = options.memory.value_or(0);
                return std::make_unique<FakeTiles>(spec, log);
              },
          .refuses_grid = find_engine(cpu::engines(), "hashlife").refuses_grid};
}

}  // namespace warplife
