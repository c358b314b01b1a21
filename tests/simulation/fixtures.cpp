#include "tests/simulation/fixtures.hpp"

#include <thread>

#include "core/base/error.hpp"
#include "core/life/partial_advance.hpp"
#include "cpu/engines.hpp"
#include "tests/support/sample_rules.hpp"

namespace warplife {
namespace {

using namespace std::chrono_literals;

bool runs_out(std::atomic<int>& countdown) {
  if (countdown < 0) return false;
  return countdown-- == 0;
}

void use(PretendGpu& gpu) {
  ++gpu.calls;
  if (runs_out(gpu.calls_until_lost)) gpu.lost = true;
  if (gpu.lost) throw DeviceLost("an illegal address");
  if (runs_out(gpu.calls_until_out_of_memory)) {
    throw OutOfMemory("out of GPU memory");
  }
}

class PretendEngine final : public Engine {
 public:
  PretendEngine(const BoardSpec& spec, std::shared_ptr<PretendGpu> gpu)
      : Engine(spec),
        gpu_(std::move(gpu)),
        inner_(make_engine(find_engine(cpu::engines(), "cpu-simd"), spec, {.threads = 1})) {}

  Advanced advance(int64_t generations, const std::stop_token& stop) override {
    use(*gpu_);
    if (gpu_->hangs) {
      gpu_->hanging = true;
      while (!stop.stop_requested()) std::this_thread::sleep_for(1ms);
      gpu_->hanging = false;
      return {};
    }
    if (gpu_->fails_part_way) throw PartialAdvance(inner_->advance(1, stop).generations);
    if (gpu_->lazy) std::this_thread::sleep_for(generations * 1ms);
    const Advanced done = gpu_->wrong || gpu_->lazy ? Advanced{generations, generations * 1ms}
                                                    : inner_->advance(generations, stop);
    gpu_->generations += done.generations;
    return done;
  }

  Bitmap read(Rect area) const override {
    use(*gpu_);
    gpu_->cells_read += area.size().cells();
    return inner_->read(area);
  }

  void write(Point corner, const Bitmap& cells) override {
    use(*gpu_);
    gpu_->cells_written += cells.size().cells();
    inner_->write(corner, cells);
  }

  void fill(Rect area, Soup soup) override {
    use(*gpu_);
    inner_->fill(area, soup);
  }

  LiveCells live_cells() const override {
    use(*gpu_);
    ++gpu_->counts;
    return inner_->live_cells();
  }

  std::shared_ptr<const ViewImage> reduce(ViewRegion region) const override {
    use(*gpu_);
    ++gpu_->views;
    return inner_->reduce(region);
  }

  Workload workload() const override { return {.launches = 1}; }

 private:
  std::shared_ptr<PretendGpu> gpu_;
  std::unique_ptr<Engine> inner_;
};

}  // namespace

EngineInfo pretend_engine(const std::shared_ptr<PretendGpu>& gpu, std::string name) {
  return {
      .name = std::move(name),
      .processor = {.is_gpu = true,
                    .unavailable = [gpu]() -> std::optional<std::string> {
                      if (gpu->lost) return "the GPU failed";
                      return std::nullopt;
                    },
                    .free_bytes = [gpu] { return gpu->free_bytes.load(); }},
      .preference = Preference::everywhere(50),
      .bytes_needed = [](Size size, const Rule&) { return static_cast<uint64_t>(size.cells()); },
      .factory =
          [gpu](const BoardSpec& spec, const EngineOptions&) {
            use(*gpu);
            if (gpu->allocation_fails) throw OutOfMemory("out of GPU memory");
            ++gpu->engines_made;
            return std::make_unique<PretendEngine>(spec, gpu);
          }};
}

EngineInfo pretend_tiles(const std::shared_ptr<Strings>& strings) {
  strings->tile_bytes = 2048;
  EngineInfo info = puppet(find_engine(cpu::engines(), "hashlife"), strings);
  info.name = "tiles";
  info.processor.is_gpu = true;
  info.preference = {};
  info.leaps = false;
  return info;
}

EngineTable table_with(const std::shared_ptr<PretendGpu>& gpu) {
  EngineTable table = for_life(cpu::engines());
  for (EngineInfo& info : table) info.guess.reset();
  table.push_back(pretend_engine(gpu));
  return table;
}

EngineTable dense_table_with(const std::shared_ptr<PretendGpu>& gpu) {
  EngineTable table = table_with(gpu);
  std::erase_if(table, [](const EngineInfo& info) { return !info.dense(); });
  return table;
}

SimulationSetup quiet_setup(EngineTable engines) {
  return {.engines = std::move(engines), .live_timings = false};
}

Bitmap small_soup_after(int64_t generations) {
  return oracle(soup_bitmap(small_soup.spec.size, small_soup.soup), Edges::torus, Rule(),
                generations);
}

command::Apply stamp(const Place& corner, const Bitmap& cells, uint64_t stroke) {
  return {Paint{{Cells(cells, corner)}}, stroke};
}

testing::AssertionResult said(Driver& driver, std::string_view words) {
  const std::vector<Toast> toasts = std::exchange(driver.toasts, {});
  if (toasts.size() == 1 && toasts[0].text.find(words) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  testing::AssertionResult failure = testing::AssertionFailure() << toasts.size() << " toasts";
  for (const Toast& toast : toasts) failure << "\n" << toast.text;
  return failure;
}

}  // namespace warplife
