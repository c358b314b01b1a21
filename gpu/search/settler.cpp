// The host's side of the soup search. Each settler has a stream of its own, so that while one's
// last and longest soups run out, another's fill the GPU.
#include <cstddef>

#include "core/base/error.hpp"
#include "core/soups/soups.hpp"
#include "gpu/device.hpp"
#include "gpu/device_rule.hpp"
#include "gpu/gpu.hpp"
#include "gpu/kernels/fused/compiled.hpp"
#include "gpu/kernels/soups/job.hpp"
#include "gpu/kernels/soups/kernels.hpp"
#include "gpu/nvrtc.hpp"

namespace warplife::gpu {
namespace {

using namespace search;
using namespace soups;

static_assert(tallied_soups == seeds_an_object && sizeof(Placement) == 3);

Launch settle_launch(unsigned count, cudaStream_t stream) {
  return {count, warp_lanes, stream, settle_shared_bytes};
}

std::shared_ptr<const Kernel> settle_kernel(const Rule& rule) {
  if (rule == Rule(conway)) return conway_settler();
  return rule_kernel(circuit_of(rule).soups_kernel());
}

// All that a search's settlers share.
struct Workshop {
  explicit Workshop(const Recipe& recipe)
      : settle(settle_kernel(recipe.rule)), rule(recipe.rule, stream) {
    const std::vector<Placement> places = placements(recipe);
    const uint64_t place_bytes = places.size() * sizeof(Placement);
    constants.reserve(place_bytes + recipe.prefix.size());
    uint8_t* const prefix = constants.as<uint8_t>() + place_bytes;
    stream.copy(constants.as<void>(), places.data(), place_bytes);
    stream.copy(prefix, recipe.prefix.data(), recipe.prefix.size());
    making = {prefix, static_cast<int>(recipe.prefix.size()), constants.as<uint8_t>(),
              static_cast<int>(places.size())};

    // With a few to spare, a block finds a free bench in the first or second word that it tries.
    const double occupancy = settle->resources(settle_launch(1, nullptr)).occupancy;
    const int running = static_cast<int>(occupancy * device().threads_per_multiprocessor) *
                        device().info.multiprocessors / warp_lanes;
    const int words = (running + running / 16) / 32 + 1;
    benches.reserve(sizeof(Bench) * 32 * words);
    benches_in_use.reserve(sizeof(unsigned) * words);
    stream.zero(benches.as<void>(), benches.bytes());
    stream.zero(benches_in_use.as<void>(), benches_in_use.bytes());
    stream.wait();
    settling = {rule.get(), nullptr, benches.as<Bench>(), benches_in_use.as<unsigned>(), words};
  }

  Stream stream{Stream::For::search};
  std::shared_ptr<const Kernel> make = maker();
  std::shared_ptr<const Kernel> settle;
  RuleOnDevice rule;
  DeviceBuffer constants;
  DeviceBuffer benches;
  DeviceBuffer benches_in_use;
  MakeJob making{};
  SettleJob settling{};
};

class WarpSettler final : public Settler {
 public:
  explicit WarpSettler(std::shared_ptr<const Workshop> workshop) : workshop_(std::move(workshop)) {}

  Harvest settle(SoupRange soups) override {
    Harvest harvest;
    settle_into(harvest, soups);
    return harvest;
  }

 private:
  void settle_into(Harvest& harvest, SoupRange soups) {
    run(soups);
    stream_.copy(findings_.get(), on_device_.as<void>(), offsetof(Findings, large));
    if (findings_->overflowed != 0) {  // One soup alone cannot.
      const uint64_t half = soups.count / 2;
      settle_into(harvest, {soups.first, half});
      settle_into(harvest, {soups.first + half, soups.count - half});
      return;
    }
    stream_.copy(findings_->large, on_device_.as<Findings>()->large,
                 findings_->large_words * sizeof(uint64_t));
    harvest.settled_by.resize(harvest.settled_by.size() + soups.count);
    const std::span settled_by = std::span(harvest.settled_by).last(soups.count);
    stream_.copy(settled_by.data(), settled_by_.as<void>(), settled_by.size_bytes());

    for (const Tally& tally : findings_->table) {
      if (tally.key == 0) continue;
      Sightings seen{tally.count};
      for (const uint32_t inverted : tally.first_soups) {
        if (inverted != 0) seen.soups.push_back(soups.first + ~inverted);
      }
      harvest.clusters[cluster_of(tally.key)].add(seen);
    }
    for (unsigned place = 0; place < findings_->large_words;) {
      const uint64_t* record = findings_->large + place;
      const uint64_t soup = record[0] >> 32;
      const auto height = static_cast<uint32_t>(record[0]);
      if (settled_by[soup] != given_up) {
        harvest.clusters[Cluster(record + 1, record + 1 + height)].add(soups.first + soup);
      }
      place += height + 1;
    }
  }

  void run(SoupRange soups) {
    constexpr unsigned makers = 128;
    MakeJob making = workshop_->making;
    making.first = soups.first;
    making.count = static_cast<int>(soups.count);
    making.rows = rows_.as<uint32_t>();
    SettleJob settling = workshop_->settling;
    settling.rows = making.rows;
    settling.settled_by = settled_by_.as<int>();
    settling.findings = on_device_.as<Findings>();

    stream_.zero(on_device_.as<void>(), offsetof(Findings, large));
    workshop_->make->launch({grid_for({making.count, 1}, makers), makers, stream_.get()}, &making);
    workshop_->settle->launch(settle_launch(making.count, stream_.get()), &settling);
    stream_.sleep();
  }

  std::shared_ptr<const Workshop> workshop_;
  Stream stream_{Stream::For::search};
  DeviceBuffer rows_{most_soups_at_once * sizeof(SoupRows)};
  DeviceBuffer settled_by_{most_soups_at_once * sizeof(int)};
  DeviceBuffer on_device_{sizeof(Findings)};
  std::unique_ptr<Findings> findings_ = std::make_unique<Findings>();
};

}  // namespace

std::optional<std::string> search_unavailable(const Rule& rule) {
  if (std::optional<std::string> reason = device_unavailable()) return reason;
  return rule == Rule(conway) ? std::nullopt : nvrtc_unavailable();
}

SettlerFactory settlers(const Recipe& recipe) {
  if (const std::optional<std::string> reason = search_unavailable(recipe.rule))
    throw Error(*reason);
  return [workshop = std::make_shared<const Workshop>(recipe)] {
    return std::make_unique<WarpSettler>(workshop);
  };
}

}  // namespace warplife::gpu
