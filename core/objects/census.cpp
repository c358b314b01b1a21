#include "core/objects/census.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/objects/names.hpp"

namespace warplife::objects {
namespace {

// One whose cells are far apart would not fit in memory, and a thumbnail would show nothing of it.
Bitmap picture_of(const Inquiry& inquiry, Shape shape) {
  const Rect shown = square_around(shape.front().at, longest_pictured_side);
  std::erase_if(shape, [&](const Cell& cell) { return !shown.contains(cell.at); });
  return bitmap_of(shape, inquiry.stepper().planes());
}

Object object_of(const Inquiry& inquiry, const Lump& lump) {
  Object object{.picture = picture_of(inquiry, lump.shape)};
  if (!lump.period) return object;
  object.kind = lump.period == 1 ? Kind::still_life : Kind::oscillator;
  object.velocity.period = *lump.period;
  if (has_apgcodes(inquiry.rule())) {
    object.apgcode = oversized_code(std::ssize(lump.shape), *lump.period, /*moves=*/false);
  }
  return object;
}

}  // namespace

Object object_of(const Inquiry& inquiry, const Part& part) {
  const Cycle& cycle = part.cycle;
  return {.kind = cycle.moves()         ? Kind::spaceship
                  : cycle.period() == 1 ? Kind::still_life
                                        : Kind::oscillator,
          .velocity = cycle.velocity(),
          .apgcode = part.form.apgcode,
          .name = name_of(part.form, inquiry.rule()),
          .picture = picture_of(inquiry, part.form.shape)};
}

std::vector<Tally> census_of(Inquiry& inquiry, const Canon& canon, std::span<const Track> repeating,
                             std::span<const Lump> lumps, bool with_sightings) {
  std::vector<Tally> tallies;
  using ByShape = std::unordered_map<Shape, size_t, Hash>;
  const auto row_for = [&](ByShape& rows, const Shape& shape, const auto& describe) {
    const auto [found, is_new] = rows.try_emplace(shape, tallies.size());
    if (is_new) tallies.push_back({describe()});
    return found->second;
  };
  const auto count = [&](size_t row, Sighting sighting) {
    ++tallies[row].count;
    if (with_sightings) tallies[row].sightings.push_back(sighting);
  };

  ByShape rows;
  std::unordered_map<const Cycle*, std::vector<std::pair<size_t, Sighting>>> contents;
  for (const Track& track : repeating) {
    inquiry.spend(1);
    const auto [found, is_new] = contents.try_emplace(track.cycle.get());
    if (is_new) {
      for (const Part& part : separate(inquiry, canon, *track.cycle)) {
        const size_t row = row_for(rows, part.form.shape, [&] { return object_of(inquiry, part); });
        found->second.push_back({row, {part.cycle.hull, part.cycle.shift}});
      }
    }
    for (const auto& [row, sighting] : found->second) {
      count(row, {sighting.box.moved(track.place), sighting.shift});
    }
  }
  ByShape other_rows;
  for (const Lump& lump : lumps) {
    const auto describe = [&] { return object_of(inquiry, lump); };
    count(row_for(other_rows, canon.least_turn(lump.shape), describe), {bounds(lump.shape)});
  }
  std::ranges::sort(tallies, [](const Tally& a, const Tally& b) {
    if (a.count != b.count) return a.count > b.count;
    if (a.object.apgcode != b.object.apgcode) return a.object.apgcode < b.object.apgcode;
    return std::ranges::lexicographical_compare(a.object.picture.words(), b.object.picture.words());
  });
  return tallies;
}

}  // namespace warplife::objects
