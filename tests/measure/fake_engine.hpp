// Engines that compute real cells, but take the time, and make the mistakes, that a test dictates.
#pragma once

#include <functional>
#include <list>

#include "core/life/world.hpp"
#include "core/measure/measurement.hpp"
#include "cpu/engines.hpp"

namespace warplife::measure {

struct Fake {
  std::string name = "fake";
  bool is_gpu = false;
  int pass = 1;
  double seconds_per_generation = 1e-2;
  double seconds_per_cell = 0;
  double torus_factor = 1;
  uint64_t free_bytes = uint64_t{1} << 40;  // A cell needs a byte.

  // Runs after each advance, and may spoil the cells, change the time taken, or throw.
  std::function<void(Engine&, Advanced&)> after = [](Engine&, Advanced&) {};
};

class FakeEngine final : public Engine {
 public:
  FakeEngine(const BoardSpec& spec, Fake fake, Seconds& clock)
      : Engine(spec),
        fake_(std::move(fake)),
        clock_(clock),
        real_(make_engine(find_engine(cpu::engines(), "cpu-simd"), spec, {.threads = 1})) {}

  Advanced advance(int64_t generations, const std::stop_token& stop) override {
    Advanced result = real_->advance(generations, stop);
    const double each = fake_.seconds_per_generation + fake_.seconds_per_cell * spec().size.cells();
    const double factor = spec().edges == Edges::torus ? fake_.torus_factor : 1;
    result.elapsed = Seconds(result.generations * each * factor);
    fake_.after(*this, result);
    clock_ += result.elapsed;
    return result;
  }

  int generations_per_pass() const override { return fake_.pass; }
  Bitmap read(Rect area) const override { return real_->read(area); }
  void write(Point corner, const Bitmap& cells) override { real_->write(corner, cells); }
  void fill(Rect area, Soup soup) override { real_->fill(area, soup); }
  LiveCells live_cells() const override { return real_->live_cells(); }
  std::shared_ptr<const ViewImage> reduce(ViewRegion region) const override {
    return real_->reduce(region);
  }
  Workload workload() const override { return {.launches = 1, .bytes = 2.0 * spec().size.cells()}; }

 private:
  Fake fake_;
  Seconds& clock_;
  std::unique_ptr<Engine> real_;
};

// A clock that only the engines made here can move.
class FakeBench {
 public:
  EngineInfo row(const Fake& fake) {
    return {.name = fake.name,
            .processor = {fake.is_gpu, [] { return std::nullopt; },
                          [free = fake.free_bytes] { return free; }},
            .rules = RuleSupport::plain,
            .bytes_needed = [](Size size, const Rule&) -> uint64_t { return size.cells(); },
            .factory =
                [this, fake](const BoardSpec& spec, const EngineOptions&) {
                  ++allocations;
                  return std::make_unique<FakeEngine>(spec, fake, now);
                }};
  }

  std::unique_ptr<Engine> engine(const Fake& fake, const BoardSpec& spec) {
    std::unique_ptr<Engine> made = make_engine(row(fake), spec);
    made->fill(whole(spec.size), {});
    return made;
  }

  // It starts on a fake engine of its own.
  World world(const Start& start, const Fake& fake = {.name = "running"}) {
    return {tables_.emplace_back(EngineTable{row(fake)}), {fake.name}, start};
  }

  Seconds now{};
  int allocations = 0;
  Settings settings{.clock = [this] { return Instant(now); }};

 private:
  std::list<EngineTable> tables_;
};

inline void flip(Engine& engine, Point cell) {
  Bitmap one = engine.read(rect_at(cell, {1, 1}));
  one.set({}, !one.get({}));
  engine.write(cell, one);
}

}  // namespace warplife::measure
