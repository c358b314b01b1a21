#include "tests/support/puppet.hpp"

#include <utility>

#include "core/base/error.hpp"
#include "core/life/universe.hpp"

namespace warplife {
namespace {

template <typename Real>
class Held {
 public:
  Held(std::unique_ptr<Real> real, std::shared_ptr<Strings> strings)
      : real_(std::move(real)), strings_(std::move(strings)) {
    use(&Strings::made);
  }

  Real& use(std::atomic<int64_t> Strings::* count = nullptr) const {
    if (strings_->lost) throw DeviceLost("an illegal address");
    if (count != nullptr) ++((*strings_).*count);
    return *real_;
  }

  Real& run() const {
    if (strings_->lost_once_it_runs) strings_->lost = true;
    return use();
  }

  // For what asks no device.
  const Real& known() const { return *real_; }
  const Strings& strings() const { return *strings_; }
  Seconds time_of(double generations) const {
    return Seconds(generations * strings_->seconds_a_generation);
  }

 private:
  std::unique_ptr<Real> real_;
  std::shared_ptr<Strings> strings_;
};

class PuppetEngine final : public Engine {
 public:
  explicit PuppetEngine(Held<Engine> real) : Engine(real.known().spec()), real_(std::move(real)) {}

  Advanced advance(int64_t generations, const std::stop_token& stop) override {
    real_.run().set_odd(odd());
    const int64_t done = real_.run().advance(generations, stop).generations;
    set_odd(odd() != (done % 2 != 0));
    return {done, real_.time_of(static_cast<double>(done))};
  }

  int generations_per_pass() const override { return real_.known().generations_per_pass(); }
  Bitmap read(Rect area) const override { return real_.use(&Strings::reads).read(area); }
  void write(Point corner, const Bitmap& cells) override { real_.use().write(corner, cells); }
  void fill(Rect area, Soup soup) override { real_.use(&Strings::fills).fill(area, soup); }
  LiveCells live_cells() const override { return real_.use().live_cells(); }
  Workload workload() const override { return real_.known().workload(); }
  std::shared_ptr<const ViewImage> reduce(ViewRegion region) const override {
    return real_.use().reduce(region);
  }

 private:
  Held<Engine> real_;
};

class PuppetUniverse final : public Universe {
 public:
  explicit PuppetUniverse(Held<Universe> real) : real_(std::move(real)) {}

  void advance(const Int& at_most, Seconds budget, const std::stop_token& stop,
               Progress& done) override {
    const Progress before = done;
    real_.run().set_odd(odd());
    real_.run().advance(at_most, budget, stop, done);
    set_odd(odd() != bit_of(done.generations - before.generations, 0));
    done.elapsed = before.elapsed + real_.time_of(to_double(done.generations - before.generations));
  }

  std::optional<uint64_t> tile_bytes() const override {
    const uint64_t claimed = real_.strings().tile_bytes;
    return claimed != 0 ? claimed : real_.known().tile_bytes();
  }

  Box area() const override { return real_.known().area(); }
  Extent extent() const override { return real_.use().extent(); }
  EngineCounts counts() const override { return real_.use().counts(); }
  View view(const Box& box, int level) const override { return real_.use().view(box, level); }
  Cells read(const Box& box) const override { return real_.use(&Strings::reads).read(box); }
  Snapshot snapshot(const Box& box) const override {
    return real_.use(&Strings::snapshots).snapshot(box);
  }
  void paste(const Cells& cells, Blend blend) override { real_.use().paste(cells, blend); }
  void fill(const Box& box, Soup soup) override { real_.use(&Strings::fills).fill(box, soup); }
  void clear(const Box& coming) override { real_.use().clear(coming); }
  void make_room(const Box& cells) override { real_.use().make_room(cells); }
  void copy_from(const Universe& source, const Box& box, const Place& shift) override {
    real_.use().copy_from(source, box, shift);
  }
  bool try_turn(Turn turn) override { return real_.use().try_turn(turn); }

 private:
  Held<Universe> real_;
};

}  // namespace

EngineInfo puppet(const EngineInfo& real, const std::shared_ptr<Strings>& strings) {
  constexpr Seconds no_time{1e-15};
  EngineInfo info = real;
  info.guess = Guess{no_time, no_time, no_time};
  info.processor.unavailable = [strings, own = real.processor.unavailable] {
    return strings->lost ? "the GPU failed" : own();
  };
  if (real.dense()) {
    info.factory = [=](const BoardSpec& spec, const EngineOptions& options) {
      return std::make_unique<PuppetEngine>(Held(real.factory(spec, options), strings));
    };
  } else {
    info.universe = [=](const BoardSpec& spec, const EngineOptions& options) {
      return std::make_unique<PuppetUniverse>(Held(real.universe(spec, options), strings));
    };
  }
  return info;
}

}  // namespace warplife
