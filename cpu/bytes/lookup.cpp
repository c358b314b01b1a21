// Any 3x3 rule, the plain way: each cell walks down the rule's decision tree.
//
// A walk is nine loads that each wait for the one before, so a whole row takes each step together,
// and the processor overlaps their waits.
#include <algorithm>
#include <array>
#include <vector>

#include "core/life/rule_tree.hpp"
#include "cpu/bytes/engine.hpp"
#include "cpu/sources.hpp"

namespace warplife::cpu {
namespace {

class LookupEngine final : public ByteEngine {
 public:
  LookupEngine(const BoardSpec& spec, const EngineOptions& options)
      : ByteEngine(spec, options), trees_{tree_of(spec.rule, false), tree_of(spec.rule, true)} {}

  Workload workload() const override {
    const auto cells = static_cast<double>(spec().size.cells());
    return {.bytes = 2 * cells, .operations = 2 * (trees_[0]->neighbours + 1) * cells};
  }

 private:
  void step(Rect area, const std::stop_token& stop) override {
    const RuleTree& tree = *trees_[odd() ? 1 : 0];
    const int64_t width = area.width;
    std::array<std::vector<uint8_t>, 3> rows;
    rows.fill(std::vector<uint8_t>(width + 2));
    read_row({area.x - 1, area.y - 1}, rows[1]);
    read_row({area.x - 1, area.y}, rows[2]);
    std::vector<uint32_t> nodes(width);
    for (int64_t y = area.y; y < area.bottom() && !stop.stop_requested(); ++y) {
      std::ranges::rotate(rows, rows.begin() + 1);
      read_row({area.x - 1, y + 1}, rows[2]);
      std::ranges::fill(nodes, tree.root);
      for (const int place : tree.order()) {
        const uint8_t* states = &rows[place / 3][place % 3];
        for (int64_t x = 0; x < width; ++x) nodes[x] = tree.entries[nodes[x] + states[x]];
      }
      std::ranges::copy(nodes, next_row(y).begin() + area.x);
    }
  }

  std::array<std::shared_ptr<const RuleTree>, 2> trees_;  // From even and odd generations.
};

}  // namespace

EngineInfo lookup_engine() {
  return {
      .name = "cpu-lookup",
      .idea =
          "Each cell walks down the rule's decision tree, a neighbour at a time, so it runs any "
          "3x3 rule of up to 256 states. It is limited by nine table loads for every cell.",
      .processor = host_processor(),
      .rules = RuleSupport::many_states,
      .preference = Preference::everywhere(12),
      .guess = Guess{.generation = Seconds(1e-7), .cell = Seconds(3e-9), .copy = Seconds(5e-10)},
      .bytes_needed = ByteEngine::bytes_needed,
      .sources = sources({"bytes/lookup"}),
      .factory =
          [](const BoardSpec& spec, const EngineOptions& options) {
            return std::make_unique<LookupEngine>(spec, options);
          },
  };
}

}  // namespace warplife::cpu
