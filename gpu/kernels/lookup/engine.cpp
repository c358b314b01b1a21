// The host's side of `lookup`: it lays the rule's trees out for the kernel, and sizes the launches.
#include <algorithm>
#include <limits>
#include <unordered_map>

#include "core/life/rule_tree.hpp"
#include "gpu/device.hpp"
#include "gpu/device_engine.hpp"
#include "gpu/kernels/lookup/kernel.hpp"
#include "gpu/maps/maps.hpp"

namespace warplife::gpu {
namespace {

// DeviceTree's entries, level after level. A RuleTree may use one node at two levels, where its
// entries mean different things, so each level gets its own.
std::vector<uint32_t> numbered_entries(const RuleTree& tree) {
  std::vector<uint32_t> entries;
  std::vector<uint32_t> starts = {tree.root};  // By number.
  size_t node = 0;
  for (int level = 0; level <= tree.neighbours; ++level) {
    std::unordered_map<uint32_t, uint32_t> numbers;
    for (const size_t end = starts.size(); node < end; ++node) {
      for (uint32_t entry : std::span(tree.entries).subspan(starts[node], tree.states)) {
        if (level < tree.neighbours) {
          const auto [found, is_new] = numbers.try_emplace(entry, starts.size());
          if (is_new) starts.push_back(entry);
          entry = found->second;
        }
        entries.push_back(entry);
      }
    }
  }
  return entries;
}

class TreeOnDevice {
 public:
  explicit TreeOnDevice(const RuleTree& tree) {
    const std::vector<uint32_t> entries = numbered_entries(tree);
    const bool wide = std::ranges::max(entries) > std::numeric_limits<uint16_t>::max();
    if (wide) {
      upload<uint32_t>(entries);
    } else {
      upload<uint16_t>(entries);
    }
    tree_ = {buffer_.as<void>(), buffer_.bytes(), wide, tree.states, tree.neighbours};
  }

  const DeviceTree& get() const { return tree_; }

 private:
  template <typename Entry>
  void upload(const std::vector<uint32_t>& entries) {
    std::vector<Entry> stored(entries.begin(), entries.end());
    stored.resize(round_up(std::ssize(stored), sizeof(uint4) / sizeof(Entry)));
    buffer_.reserve(stored.size() * sizeof(Entry));
    Stream().copy(buffer_.as<void>(), stored.data(), buffer_.bytes());
  }

  DeviceBuffer buffer_;
  DeviceTree tree_{};
};

class LookupEngine final : public DeviceEngine {
 public:
  explicit LookupEngine(const BoardSpec& spec) : DeviceEngine(spec, Layout::bytes) {
    trees_.emplace_back(*tree_of(spec.rule));
    if (spec.rule.background() == Background::flashing) {
      trees_.emplace_back(*tree_of(spec.rule, true));
    }
    // Long walks spread the cost of a block's copy of the tree, if they leave enough blocks.
    const int64_t multiprocessors = device().info.multiprocessors;
    rows_per_thread_ =
        static_cast<int>(std::clamp<int64_t>(spec.size.cells() / (multiprocessors << 15), 2, 32));
    // Even a tree that misses the cache must stay clear of display watchdogs.
    const int64_t most_rows = std::clamp<int64_t>((multiprocessors << 23) / spec.size.width, 1,
                                                  int64_t{65535} * lookup_block.y);
    launch_rows_ =
        static_cast<int>(divide_up(spec.size.height, divide_up(spec.size.height, most_rows)));
  }

  // The cache's turns are the fewest there can be: lanes that part ways in the tree take more.
  Workload workload() const override {
    const auto cells = static_cast<double>(spec().size.cells());
    const int loads = trees_[0].get().neighbours + 1;
    return {.launches = static_cast<double>(divide_up(spec().size.height, launch_rows_)),
            .bytes = 2 * cells,
            .operations = (2 * loads + 6) * cells,
            .kernel = lookup_resources(trees_[0].get()),
            .cache_operations = (loads + 1) * cells / warp_lanes};
  }

  std::shared_ptr<const WorkMap> work_map() const override {
    StepKernel kernel{};
    kernel.division = {.cells = {lookup_cells_across, rows_per_thread_},
                       .load_cells = lookup_cells_across};
    return step_map(board(), kernel, dim3(lookup_block.x, lookup_block.y),
                    {spec().size.width, launch_rows_});
  }

 private:
  void launch_pass(const Board& from, const Board& to, int /*generations*/) override {
    const DeviceTree& tree = (odd() ? trees_.back() : trees_.front()).get();
    for (int top = 0; top < from.height; top += launch_rows_) {
      if (!wants_launch()) continue;
      const Area area{0, top, from.width, std::min(top + launch_rows_, from.height)};
      launch_lookup({from, to, area, tree, rows_per_thread_}, stream());
    }
  }

  std::vector<TreeOnDevice> trees_;  // A flashing background has a second, for odd generations.
  int rows_per_thread_ = 0;
  int launch_rows_ = 0;
};

}  // namespace

EngineInfo lookup_engine() {
  return {
      .processor = device_processor(),
      .guess = Guess{.generation = Seconds(3e-6), .cell = Seconds(2e-12), .copy = Seconds(1e-11)},
      .bytes_needed =
          [](Size size, const Rule& rule) {
            const uint64_t entries = rule.file() ? rule.file()->tree.entries.size() : 0;
            return 2 * board_bytes(size, Layout::bytes) + entries * sizeof(uint32_t);
          },
      .factory = [](const BoardSpec& spec,
                    const EngineOptions&) { return std::make_unique<LookupEngine>(spec); }};
}

}  // namespace warplife::gpu
