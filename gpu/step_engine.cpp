#include "gpu/step_engine.hpp"

#include <algorithm>

#include "gpu/device.hpp"
#include "gpu/device_engine.hpp"
#include "gpu/maps/maps.hpp"

namespace warplife::gpu {
namespace {

// The most that one launch covers: its grid must stay within 65,535 blocks down, and its time
// within about 100 ms, clear of display watchdogs, even if one thread walks a whole side.
Size largest_area(Size board, const StepKernel& kernel, int block_rows) {
  const int64_t updates = int64_t{device().info.multiprocessors}
                          << (kernel.layout == Layout::bytes ? 25 : 30);
  const int64_t cells = updates / kernel.generations;
  const int64_t width = std::min<int64_t>(board.width, 1 << 18);
  const int64_t height = std::min<int64_t>(int64_t{65535} * block_rows, cells / width);
  return {width, divide_up(board.height, divide_up(board.height, height))};
}

dim3 chosen_block(const StepKernel& kernel, const EngineOptions& options) {
  const BlockShape wanted = options.block.value_or(BlockShape{});
  const bool listed = wanted.x > 0 && std::ranges::count(kernel.blocks, wanted) > 0;
  const BlockShape shape = listed ? wanted : kernel.blocks.front();
  return {static_cast<unsigned>(shape.x), static_cast<unsigned>(shape.y)};
}

std::vector<BlockShape> block_choices(const StepKernel& kernel) {
  std::vector shapes(kernel.blocks.begin(), std::ranges::find(kernel.blocks, BlockShape{}));
  return shapes.size() > 1 ? shapes : std::vector<BlockShape>{};
}

class StepEngine final : public DeviceEngine {
 public:
  StepEngine(const StepKernel& kernel, StepCalls calls, const BoardSpec& spec,
             const EngineOptions& options)
      : DeviceEngine(spec, kernel.layout),
        kernel_(kernel),
        calls_(std::move(calls)),
        block_(chosen_block(kernel, options)),
        scratch_(kernel.scratch_boards * board_bytes(spec.size, kernel.layout)) {}

  int generations_per_pass() const override { return kernel_.generations; }

  Workload workload() const override {
    int areas = 0;
    for_each_area([&](Area) { ++areas; });
    const auto cells = static_cast<double>(spec().size.cells()) / kernel_.generations;
    return {.launches = static_cast<double>(kernel_.launches * areas) / kernel_.generations,
            .bytes = kernel_.bytes_per_cell * cells,
            .operations = kernel_.operations_per_cell * cells,
            .kernel = calls_.resources(block_),
            .cache_operations = kernel_.cache_operations_per_cell * cells};
  }

  std::shared_ptr<const WorkMap> work_map() const override {
    return step_map(board(), kernel_, block_, launch_area());
  }

 private:
  Size launch_area() const {
    return largest_area(spec().size, kernel_, calls_.block_rows.value_or(block_.y));
  }

  template <typename Visit>
  void for_each_area(Visit visit) const {
    const Size size = spec().size;
    const Size most = launch_area();
    for (int64_t y = 0; y < size.height; y += most.height) {
      for (int64_t x = 0; x < size.width; x += most.width) {
        const Rect area = intersection(rect_at({x, y}, most), whole(size));
        visit(Area{static_cast<int>(area.x), static_cast<int>(area.y),
                   static_cast<int>(area.right()), static_cast<int>(area.bottom())});
      }
    }
  }

  // A kernel then has only two cases, and can unroll both.
  int short_pass(int /*left_over*/) const override { return 1; }

  void launch_pass(const Board& from, const Board& to, int generations) override {
    for_each_area([&](Area area) {
      if (!wants_launch()) return;
      calls_.run({from, to, area, rule(), scratch_.as<uint8_t>(), generations}, block_, stream());
    });
  }

  StepKernel kernel_;
  StepCalls calls_;
  dim3 block_;
  DeviceBuffer scratch_;
};

}  // namespace

EngineInfo step_engine(const StepKernel& kernel, const StepCalls& calls) {
  return {
      .processor = device_processor(),
      .rules = kernel.rules,
      .bytes_needed = [boards = 2 + kernel.scratch_boards, layout = kernel.layout](
                          Size size, const Rule&) { return boards * board_bytes(size, layout); },
      .block_shapes = block_choices(kernel),
      .factory =
          [kernel, calls](const BoardSpec& spec, const EngineOptions& options) {
            return std::make_unique<StepEngine>(kernel, calls, spec, options);
          }};
}

}  // namespace warplife::gpu
