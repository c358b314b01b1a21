#include "core/measure/specimen.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/digits.hpp"
#include "core/base/error.hpp"
#include "core/base/memory_budget.hpp"

namespace warplife::measure {
namespace {

using Fill = std::function<void(Universe&)>;

// Memory is left for the user's board to grow in, or to change engines.
EngineOptions options_beside_a_board(const EngineInfo& info, const Settings& settings) {
  EngineOptions options = settings.options;
  const bool on_gpu = info.processor.is_gpu;
  if (on_gpu || settings.most_sprint_bytes) {
    const auto& most = on_gpu ? options.memory : settings.most_sprint_bytes;
    options.memory =
        std::min(most.value_or(UINT64_MAX), MemoryBudget::board(info.processor.free_bytes()));
  }
  return options;
}

Specimen filled_by(Fill fill, const BoardSpec& spec, const Box& live, const EngineInfo& info,
                   const EngineOptions& options) {
  return {.fresh = [=, fill = std::move(fill)] {
    std::unique_ptr<Universe> universe = make_universe(info, spec, live, options);
    fill(*universe);
    return universe;
  }};
}

// The only one is made now, so a large board is copied once.
Specimen made_at_once(const Specimen& specimen) {
  const auto only = std::make_shared<std::unique_ptr<Universe>>(specimen.fresh());
  return {.fresh = [only] { return std::move(*only); }};
}

// Those that a copy passes over, dead ones included. A tree's are too few to matter.
Int cells_to_copy(const World& world, const Box& live) {
  const EngineCounts counts = world.universe().counts();
  if (const auto* tiles = std::get_if<TileCounts>(&counts)) {
    return std::min<Int>(live.cells(),
                         Int(tiles->awake + tiles->asleep) * tiles->side * tiles->side);
  }
  return world.engine() != nullptr ? live.cells() : Int(0);
}

void require_copyable(const Int& cells, const std::optional<int64_t>& most) {
  if (!most || cells <= *most) return;
  throw Error(fmt::format("too large to copy: over {} cells", short_number(*most, 6)));
}

Specimen within_gpu(const World& world, const Box& live, const EngineInfo& info,
                    const Settings& settings) {
  require_copyable(cells_to_copy(world, live), settings.most_cells_within_gpu);
  const auto copy = [&world, live](Universe& universe) {
    if (!live.empty()) universe.copy_from(world.universe(), live, {});
  };
  const Specimen borrowed =
      filled_by(copy, world.spec(), live, info, options_beside_a_board(info, settings));
  return settings.board_moves_on ? made_at_once(borrowed) : borrowed;
}

Specimen through_host(const World& world, const Extent& extent, const EngineInfo& info,
                      const Settings& settings) {
  require_copyable(cells_to_copy(world, extent.bounds), settings.most_cells_through_host);
  const auto& most = settings.most_sprint_population;
  if (info.leaps != world.engine_info().leaps && most && extent.population > *most) {
    throw Error(fmt::format("too crowded to time: over {} alive", short_number(*most, 6)));
  }
  return cells_specimen(world.spec(), world.read(extent.bounds), info, settings);
}

}  // namespace

Specimen specimen_of(const World& world, const EngineInfo& info, const Settings& settings) {
  const Extent extent = world.extent();
  Specimen specimen = info.processor.is_gpu && world.engine_info().processor.is_gpu
                          ? within_gpu(world, extent.bounds, info, settings)
                          : through_host(world, extent, info, settings);
  specimen.generation = world.generation();
  specimen.fresh = [fresh = std::move(specimen.fresh), odd = world.odd()] {
    std::unique_ptr<Universe> universe = fresh();
    if (universe) universe->set_odd(odd);
    return universe;
  };
  return specimen;
}

Specimen soup_specimen(const BoardSpec& spec, const EngineInfo& info, const Settings& settings) {
  const Box area = centred(spec.size);
  return filled_by([area, soup = settings.soup](Universe& universe) { universe.fill(area, soup); },
                   spec, area, info, settings.options);
}

Specimen cells_specimen(const BoardSpec& spec, Cells cells, const EngineInfo& info,
                        const Settings& settings) {
  const Box frame = cells.frame();
  return filled_by(
      [cells = std::move(cells)](Universe& universe) { universe.paste(cells, Blend::add); }, spec,
      frame, info, options_beside_a_board(info, settings));
}

}  // namespace warplife::measure
