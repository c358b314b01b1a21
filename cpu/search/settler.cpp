#include "cpu/search/settler.hpp"

#include <unordered_map>

#include "core/soups/settle/settle.hpp"

// Vectors whose size is unknown when compiling cannot be members of a struct. SSSE3 would add only
// to the time that this file takes to compile.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/search/settler.cpp"
#include <hwy/foreach_target.h>

#include "cpu/search/machine_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace warplife::cpu::HWY_NAMESPACE {

// The shared code is compiled for no particular vectors. Only inside a function that is can the
// machine's small steps be inlined into it, which makes it a fifth faster.
HWY_FLATTEN HWY_NOINLINE int settle_soup(Machine& machine, Machine::Space& space, Patch* patches,
                                         const Window& soup) {
  return search::settle(machine, space, patches, soup);
}

}  // namespace warplife::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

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
      int y = 0;
      for (const uint32_t row : soup_rows(placements_, recipe_.seed(soup))) cells.row(y++) = row;
      machine.keys.clear();
      machine.large_clusters.clear();
      harvest.settled_by.push_back(settle_soup(machine, space_, patches_, cells));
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
