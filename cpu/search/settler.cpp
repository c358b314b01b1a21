#include "cpu/search/settler.hpp"

#include <unordered_map>

#include "core/soups/settle/settle.hpp"

// Vectors whose size is unknown when compiling cannot be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/search/settler.cpp"
#include <hwy/foreach_target.h>

#include "cpu/search/machine_inl.hpp"

namespace warplife::cpu::HWY_NAMESPACE {

using namespace search;

class VectorSettler final : public Settler {
 public:
  explicit VectorSettler(const Recipe& recipe)
      : recipe_(recipe), placements_(placements(recipe)), rule_(simd::compile(recipe.rule)) {}

  Harvest settle(SoupRange soups) override {
    Harvest harvest;
    std::unordered_map<uint64_t, Sightings> by_key;
    Machine machine{rule_};
    for (uint64_t soup = soups.first; soup < soups.first + soups.count; ++soup) {
      Window cells{};
      std::ranges::copy(soup_rows(placements_, recipe_.seed(soup)), cells.rows);
      machine.keys.clear();
      machine.large_clusters.clear();
      harvest.settled_by.push_back(search::settle(machine, space_, patches_, cells));
      if (harvest.settled_by.back() == given_up) continue;
      for (const uint64_t key : machine.keys) by_key[key].add(soup);
      for (const Cluster& cluster : machine.large_clusters) harvest.clusters[cluster].add(soup);
    }
    for (const auto& [key, sightings] : by_key) harvest.clusters[cluster_of(key)] = sightings;
    return harvest;
  }

 private:
  Recipe recipe_;
  std::vector<Placement> placements_;
  simd::RuleProgram rule_;
  Machine::Space space_{};
  Patch patches_[2 * Machine::limits.patches]{};
};

std::unique_ptr<Settler> make_settler(const Recipe& recipe) {
  return std::make_unique<VectorSettler>(recipe);
}

}  // namespace warplife::cpu::HWY_NAMESPACE

#if HWY_ONCE
namespace warplife::cpu {

HWY_EXPORT(make_settler);

search::SettlerFactory settlers(const search::Recipe& recipe) {
  return [recipe] { return HWY_DYNAMIC_DISPATCH(make_settler)(recipe); };
}

}  // namespace warplife::cpu
#endif
