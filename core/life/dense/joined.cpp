#include "core/life/dense/joined.hpp"

#include <utility>

#include "core/life/partial_advance.hpp"

namespace warplife {
namespace {

class JoinedEngine final : public Engine {
 public:
  JoinedEngine(std::unique_ptr<Engine> torus, const BoardSpec& spec)
      : Engine(spec), torus_(std::move(torus)) {}

  Advanced advance(int64_t generations, const std::stop_token& stop) override {
    const Instant start = clock_now();
    torus_->set_odd(odd());
    int64_t done = 0;
    // Counts and views take the torus whole, so between calls the halo is dead.
    const auto finish = [&] {
      for (const Rect part : halo()) torus_->fill(part, no_cells);
      passed(done);
    };
    try {
      while (done < generations && !stop.stop_requested()) {
        refill_halo();
        done += torus_->advance(1, stop).generations;
      }
    } catch (const std::bad_alloc&) {
      finish();
      throw PartialAdvance(done);
    }
    finish();
    return {done, clock_now() - start};
  }

  Bitmap read(Rect area) const override { return torus_->read(area); }
  void write(Point corner, const Bitmap& cells) override { torus_->write(corner, cells); }
  void fill(Rect area, Soup soup) override { torus_->fill(area, soup); }
  LiveCells live_cells() const override { return torus_->live_cells(); }
  Workload workload() const override { return torus_->workload(); }
  std::shared_ptr<const WorkMap> work_map() const override { return torus_->work_map(); }

  std::shared_ptr<const ViewImage> reduce(ViewRegion region) const override {
    return torus_->reduce(region);
  }

 private:
  std::array<Rect, 2> halo() const {
    const auto [width, height] = spec().size;
    return {Rect{width, 0, 2, height}, Rect{0, height, width + 2, 2}};
  }

  void refill_halo() {
    const Rim rim(spec(), [this](Rect line) { return read(line); });
    const auto [width, height] = spec().size;
    for (const Rect part : halo()) {
      Bitmap cells(part.size(), spec().rule.planes());
      for (int64_t y = part.y; y < part.bottom(); ++y) {
        for (int64_t x = part.x; x < part.right(); ++x) {
          const int state = rim.state_beyond({x > width ? -1 : x, y > height ? -1 : y});
          if (state != 0) cells.set_state(Point{x, y} - part.corner(), state);
        }
      }
      torus_->write(part.corner(), cells);
    }
  }

  std::unique_ptr<Engine> torus_;
};

}  // namespace

Rim::Rim(const BoardSpec& spec, const std::function<Bitmap(Rect)>& read)
    : size_(spec.size),
      topology_(spec.edges),
      top_(read({0, 0, size_.width, 1})),
      bottom_(read({0, size_.height - 1, size_.width, 1})),
      left_(read({0, 0, 1, size_.height})),
      right_(read({size_.width - 1, 0, 1, size_.height})) {}

int Rim::state_beyond(Point cell) const {
  const auto [x, y] = source_cell(size_, topology_, cell).value();
  if (y == 0) return top_.state({x, 0});
  if (y == size_.height - 1) return bottom_.state({x, 0});
  return (x == 0 ? left_ : right_).state({0, y});
}

BoardSpec with_halo(const BoardSpec& spec) {
  if (!spec.edges.joined()) return spec;
  return {{spec.size.width + 2, spec.size.height + 2}, Edges::torus, spec.rule};
}

std::unique_ptr<Engine> join_edges(std::unique_ptr<Engine> with_halo, const BoardSpec& spec) {
  if (!spec.edges.joined()) return with_halo;
  return std::make_unique<JoinedEngine>(std::move(with_halo), spec);
}

}  // namespace warplife
