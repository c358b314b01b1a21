#include "core/objects/separate.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <unordered_map>
#include <utility>

#include "core/objects/disjoint_sets.hpp"

namespace warplife::objects {
namespace {

using Phases = std::vector<Shape>;

// Every cell of every phase has a number, and the sets here are of those.
class Splitter {
 public:
  Splitter(Inquiry& inquiry, const Canon& canon, const Cycle& cycle)
      : inquiry_(&inquiry), canon_(&canon), cycle_(&cycle), range_(inquiry.stepper().range()) {
    for (const Shape& phase : cycle.phases) firsts_.push_back(firsts_.back() + phase.size());
  }

  std::vector<Part> split() {
    DisjointSets islands = touching();
    if (islands.count() == 1) return whole();

    // Under most rules, it takes three neighbours for islands to affect each other.
    for (const size_t crowd : {3, 2}) {
      DisjointSets groups = sharing_neighbours(islands, crowd);
      if (groups.count() == 1) break;
      const std::vector<Phases> parts = phases_of(groups);
      if (all_stand_alone(parts)) return split_each(parts);
    }

    while (islands.count() > 1 && join_dependent(islands)) {
    }
    if (islands.count() == 1) return whole();
    islands_ = phases_of(islands);
    if (all_stand_alone(islands_)) return split_each(islands_);

    // These limits are apgsearch's.
    const size_t count = islands_.size();
    for (size_t groups = 2; groups < count && count <= 16; ++groups) {
      if (std::pow(groups, count) > 1 << 20) break;
      std::vector<unsigned> members(groups);
      deal(members, 0, 0);
      if (!best_.empty()) return std::move(best_);
    }
    return whole();
  }

 private:
  int64_t period() const { return cycle_->period(); }
  std::vector<Part> whole() const { return {{*cycle_, canon_->form_of(*cycle_)}}; }

  template <typename Visit>
  void for_each_near(int64_t phase, Point cell, int64_t reach, Visit visit) const {
    for_each_within(cycle_->phases[phase], square_around(cell, reach),
                    [&](int64_t index) { visit(firsts_[phase] + index); });
  }

  DisjointSets touching() const {
    inquiry_->spend(static_cast<int64_t>(firsts_.back()) * 4 * range_);
    DisjointSets islands(firsts_.back());
    size_t number = 0;
    const auto join = [&](size_t other) { islands.join(number, other); };
    for (int64_t phase = 0; phase < period(); ++phase) {
      const Point lap = phase + 1 == period() ? cycle_->shift : Point{};
      for (const Cell& cell : cycle_->phases[phase]) {
        for_each_near(phase, cell.at, range_, join);
        for_each_near((phase + 1) % period(), cell.at - lap, range_, join);
        ++number;
      }
    }
    return islands;
  }

  // Joins the islands round each place that has at least `crowd` of their cells as neighbours.
  DisjointSets sharing_neighbours(DisjointSets groups, size_t crowd) const {
    inquiry_->spend(static_cast<int64_t>(firsts_.back()) * 4 * range_);
    size_t number = 0;
    for (int64_t phase = 0; phase < period(); ++phase) {
      const Shape& cells = cycle_->phases[phase];
      for (const Cell& cell : cells) {
        for_each_near(phase, cell.at, 2 * range_, [&](size_t other) {
          if (groups.find(number) == groups.find(other)) return;
          const Point there = cells[other - firsts_[phase]].at;
          const Rect shared = intersection(square_around(cell.at, 1), square_around(there, 1));
          if (range_ > 1 || is_crowded(phase, shared, crowd)) groups.join(number, other);
        });
        ++number;
      }
    }
    return groups;
  }

  bool is_crowded(int64_t phase, Rect places, size_t crowd) const {
    for (int64_t index = 0; index < places.size().cells(); ++index) {
      size_t neighbours = 0;
      for_each_near(phase, places.corner() + Point{index % places.width, index / places.width}, 1,
                    [&](size_t) { ++neighbours; });
      if (neighbours >= crowd) return true;
    }
    return false;
  }

  std::vector<Phases> phases_of(DisjointSets& sets) const {
    inquiry_->spend(static_cast<int64_t>(firsts_.back()));
    std::vector<Phases> parts(sets.count(), Phases(period()));
    const std::vector<int> labels = sets.labels();
    auto label = labels.begin();
    for (int64_t phase = 0; phase < period(); ++phase) {
      for (const Cell& cell : cycle_->phases[phase]) parts[*label++][phase].push_back(cell);
    }
    return parts;
  }

  // The places where a part, stepped alone from this phase, differs from its next one.
  Shape strays(const Phases& part, int64_t phase) const {
    const Point offset = Point{4, 4} - cycle_->boxes[phase].corner();
    Field field(*inquiry_, cycle_->odd != (phase % 2 == 1));
    field.add(part[phase], offset);
    field.step();
    const Point lap = phase + 1 == period() ? cycle_->shift : Point{};
    const Shape alone = moved(field.shape(), -offset);
    const Shape together = moved(part[(phase + 1) % period()], lap);
    Shape cells;
    std::ranges::set_symmetric_difference(alone, together, std::back_inserter(cells), cell_order);
    return cells;
  }

  bool stands_alone(const Phases& part) const {
    for (int64_t phase = 0; phase < period(); ++phase) {
      if (!strays(part, phase).empty()) return false;
    }
    return true;
  }

  bool all_stand_alone(const std::vector<Phases>& parts) const {
    return std::ranges::all_of(parts, [&](const Phases& part) { return stands_alone(part); });
  }

  // Where an island goes astray, and only one other is there to prevent it, no split can part the
  // two. This leaves far fewer ways to try.
  bool join_dependent(DisjointSets& islands) const {
    const std::vector<int> labels = islands.labels();
    const std::vector<Phases> parts = phases_of(islands);
    std::vector<size_t> members(parts.size());
    for (size_t number = 0; number < labels.size(); ++number) members[labels[number]] = number;
    for (int island = 0; island < std::ssize(parts); ++island) {
      for (int64_t phase = 0; phase < period(); ++phase) {
        for (const Cell& stray : strays(parts[island], phase)) {
          std::set<int> others;
          for_each_near(phase, stray.at, range_, [&](size_t cell) { others.insert(labels[cell]); });
          others.erase(island);
          if (others.size() == 1) islands.join(members[island], members[*others.begin()]);
        }
      }
    }
    return islands.count() < parts.size();
  }

  Phases united(unsigned members) const {
    Phases phases(period());
    for (int64_t phase = 0; phase < period(); ++phase) {
      for (size_t island = 0; island < islands_.size(); ++island) {
        if ((members >> island & 1) == 0) continue;
        std::ranges::copy(islands_[island][phase], std::back_inserter(phases[phase]));
      }
      sort(phases[phase]);
    }
    return phases;
  }

  // Tries each way to put the islands from `island` on into the groups, of which `used` have one.
  void deal(std::vector<unsigned>& groups, size_t island, size_t used) {
    if (island == islands_.size()) {
      if (used == groups.size()) consider(groups);
      return;
    }
    for (size_t group = 0; group < std::min(used + 1, groups.size()); ++group) {
      groups[group] ^= 1U << island;
      deal(groups, island + 1, std::max(used, group + 1));
      groups[group] ^= 1U << island;
    }
  }

  // Of several splits, the one that is kept depends on neither orientation nor phase.
  void consider(const std::vector<unsigned>& groups) {
    inquiry_->spend(1);
    for (const unsigned members : groups) {
      const auto [known, is_new] = standing_.try_emplace(members);
      if (is_new) known->second = stands_alone(united(members));
      if (!known->second) return;
    }
    std::vector<Phases> parts;
    parts.reserve(groups.size());
    for (const unsigned members : groups) parts.push_back(united(members));
    std::vector<Part> found = split_each(parts);
    const auto code = [](const Part& part) -> const auto& { return part.form.apgcode; };
    std::ranges::sort(found, {}, code);
    if (best_.empty() || std::ranges::lexicographical_compare(found, best_, {}, code, code)) {
      best_ = std::move(found);
    }
  }

  Cycle with_own_period(Phases part) const {
    const int64_t stride = inquiry_->stepper().flashing() ? 2 : 1;
    for (int64_t shorter = stride; shorter < period(); shorter += stride) {
      if (period() % shorter != 0) continue;
      if (const std::optional<Point> shift = shift_between(part[0], part[shorter])) {
        part.resize(shorter);
        return {std::move(part), *shift, cycle_->odd};
      }
    }
    return {std::move(part), cycle_->shift, cycle_->odd};
  }

  std::vector<Part> split_each(const std::vector<Phases>& parts) const {
    std::vector<Part> all;
    for (const Phases& part : parts) {
      std::ranges::move(separate(*inquiry_, *canon_, with_own_period(part)),
                        std::back_inserter(all));
    }
    return all;
  }

  Inquiry* inquiry_;
  const Canon* canon_;
  const Cycle* cycle_;
  int64_t range_;
  std::vector<size_t> firsts_ = {0};  // The number of each phase's first cell, and then the count.
  std::vector<Phases> islands_;
  std::unordered_map<unsigned, bool> standing_;  // By set of islands.
  std::vector<Part> best_;
};

}  // namespace

std::vector<Part> separate(Inquiry& inquiry, const Canon& canon, const Cycle& cluster) {
  return Splitter(inquiry, canon, cluster).split();
}

bool crowds_together(const Shape& still_life) {
  constexpr size_t overcrowding = 4;
  DisjointSets groups(still_life.size());
  std::vector<size_t> neighbours;
  for (const Cell& cell : still_life) {
    for (int64_t index = 0; index < 9; ++index) {
      const Point place = cell.at + Point{index % 3 - 1, index / 3 - 1};
      neighbours.clear();
      for_each_within(still_life, square_around(place, 1),
                      [&](int64_t other) { neighbours.push_back(other); });
      if (place != cell.at && neighbours.size() < overcrowding) continue;
      for (const size_t other : neighbours) groups.join(neighbours.front(), other);
    }
  }
  return groups.count() == 1;
}

std::optional<std::vector<std::string>> Separator::apgcodes(const Bitmap& cluster,
                                                            int64_t longest_period) {
  const std::optional<Cycle> cycle = find_cycle(inquiry_, shape_of(cluster), false, longest_period);
  if (!cycle) return std::nullopt;
  std::vector<std::string> codes;
  for (Part& part : separate(inquiry_, canon_, *cycle)) {
    codes.push_back(std::move(part.form.apgcode).value());
  }
  std::ranges::sort(codes);
  return codes;
}

}  // namespace warplife::objects
