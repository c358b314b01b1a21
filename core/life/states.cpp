#include "core/life/states.hpp"

#include <bit>

#include "core/life/state_looks.hpp"
#include "core/life/tree/arrays.hpp"
#include "core/life/tree/edit.hpp"
#include "core/life/tree/survey.hpp"

namespace warplife {
namespace {

Cells without(const Cells& cells, const Cells& others) {
  return cells.blended(others, Blend::erase).crop(cells.frame());
}

// Calls visit(state, its cells) for each state that `among` holds, by splitting it plane by plane.
template <typename Visit>
void for_each_state(const Cells& cells, const Cells& among, int plane, int state, Visit& visit) {
  if (among.population() == 0) return;
  if (plane == cells.planes()) return visit(state, among);
  const Cells clear = without(among, cells.plane(plane));
  for_each_state(cells, clear, plane + 1, state, visit);
  for_each_state(cells, without(among, clear), plane + 1, state | 1 << plane, visit);
}

}  // namespace

Cells in_state(const Cells& cells, int state) {
  const Cells occupied = cells.occupied();
  std::vector<Cells> planes;
  for (int rest = state; rest != 0 || planes.empty(); rest /= 2) {
    planes.push_back(rest % 2 != 0 ? occupied : Cells::dead(cells.frame()));
  }
  return Cells::from_planes(planes);
}

int state_at(const Cells& cells, const Place& place) {
  return cells.bitmap({place.x, place.y, 1, 1}).state({});
}

std::vector<Int> state_counts(const Cells& cells) {
  if (cells.planes() == 1) return {0, cells.population()};
  std::vector<Int> counts(size_t{1} << cells.planes());
  auto count = [&](int state, const Cells& those) { counts[state] = those.population(); };
  for_each_state(cells, cells.occupied(), 0, 0, count);
  return counts;
}

Cells limited_to(const Cells& cells, int states) {
  const auto highest = static_cast<unsigned>(states - 1);
  if (1 << cells.planes() <= states) return cells;
  // Compared digit by digit, from the top.
  Cells above = Cells::dead(cells.frame());
  Cells level = cells.occupied();
  for (int plane = cells.planes() - 1; plane >= 0; --plane) {
    const Cells clear = without(level, cells.plane(plane));
    const Cells set = without(level, clear);
    if ((highest >> plane & 1) == 0) above = above.blended(set, Blend::add);
    level = (highest >> plane & 1) != 0 ? set : clear;
  }
  std::vector<Cells> planes;
  for (int plane = 0; plane < static_cast<int>(std::bit_width(highest)); ++plane) {
    const Blend blend = (highest >> plane & 1) != 0 ? Blend::add : Blend::erase;
    planes.push_back(cells.plane(plane).blended(above, blend));
  }
  return Cells::from_planes(planes);
}

Cells converted(const Cells& cells, const Rule& from, const Rule& to) {
  if (!from.marks() || from.family() == to.family() || to.family() == Family::table) {
    return limited_to(cells, to.states());
  }
  if (!to.marks()) return cells.plane(0);
  // History is the first states of Super. Of the others it keeps only whether they are alive.
  std::vector<Cells> known;
  auto keep = [&](int state, const Cells& those) {
    known.push_back(in_state(those, state < to.states() ? state : state % 2));
  };
  for_each_state(cells, cells.occupied(), 0, 0, keep);
  Cells result = Cells::dead(cells.frame());
  for (const Cells& part : known) result = result.blended(part, Blend::add);
  return result;
}

View coloured_view(const Cells& cells, const Box& area, int level, const Rule& rule) {
  if (rule.states() == 2) return cells.view(area, level);
  const Box texels = texels_over(area, level);
  const Box shown{texels.x << level, texels.y << level, texels.width << level,
                  texels.height << level};
  const Size size = size_of(texels);
  // Every state is moved into the same square, so that all fall on the same texels.
  const int square_level =
      std::max(bit_width(std::max(shown.width, shown.height)), tree::tile_level + 1);
  const auto shades_of = [&](const Cells& part) {
    tree::Draft draft;
    const tree::Id id = tree::realigned(draft, part.plant(draft), shown.corner(), square_level);
    return tree::view(draft, {id, square_level, shown.corner()}, shown, level).image->shades();
  };
  const Cells seen = cells.crop(shown);
  if (seen.population() == 0) return {.origin = shown.corner(), .level = level};
  const std::vector<uint32_t> colours = state_colours(rule);
  std::vector<ColourMix> mixes(size.cells());
  auto mix_in = [&](int state, const Cells& those) {
    const std::vector<Shade> shades = shades_of(those);
    const uint32_t colour = colours[std::min(state, rule.states() - 1)];
    for (size_t i = 0; i < shades.size(); ++i) mixes[i].add(colour, shades[i]);
  };
  for_each_state(seen, seen.occupied(), 0, 0, mix_in);
  std::vector<uint32_t> means;
  means.reserve(mixes.size());
  for (const ColourMix& mix : mixes) means.push_back(mix.mean());
  return {shown.corner(), level,
          std::make_shared<HostViewImage>(size, shades_of(seen.occupied()), std::move(means))};
}

}  // namespace warplife
