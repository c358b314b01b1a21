#include "core/objects/growth.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <utility>

#include "core/objects/clusters.hpp"
#include "core/objects/disjoint_sets.hpp"
#include "core/objects/meeting.hpp"

namespace warplife::objects {
namespace {

// Short, so that a stream of ships is not one cluster; but it holds the common oscillators whole.
constexpr int64_t window = 4;
constexpr int64_t longest_bystander_period = 64;

// Moves to `restless` the clusters that the restless ones, or each other, will disturb within
// `horizon`. False if two meet after that.
bool draw_in_disturbed(Inquiry& inquiry, bool odd, int64_t horizon, Clusters& clusters) {
  std::vector<Track>& tracks = clusters.repeating;
  std::multimap<int64_t, std::pair<size_t, size_t>> meetings;
  const auto note = [&](size_t a, size_t b, int64_t time) {
    meetings.emplace(time, std::pair(a, b));
    return true;
  };
  for_each_meeting(inquiry, tracks, window, note);

  Field active(inquiry, odd);
  for (const Shape& shape : clusters.restless) active.add(shape);
  std::vector<bool> disturbed(tracks.size());
  const auto draw_in = [&](size_t index, int64_t time) {
    disturbed[index] = true;
    active.add(tracks[index].at(time).cells, tracks[index].at(time).offset);
  };
  const int64_t reach = inquiry.reach();
  const auto is_touched = [&](const Track::Moment& moment) {
    return active.any_within(moment.box.grown(reach)) &&
           std::ranges::any_of(moment.cells, [&](const Cell& cell) {
             return active.any_within(square_around(cell.at + moment.offset, reach));
           });
  };

  constexpr int64_t stride = 8;  // What is far enough away is looked at only this often.
  std::vector<size_t> near;
  for (int64_t time = 0; time < horizon; ++time) {
    bool any_joined = false;
    for (auto [met, end] = meetings.equal_range(time); met != end; ++met) {
      const auto [a, b] = met->second;
      if (disturbed[a] || disturbed[b]) continue;
      draw_in(a, time);
      draw_in(b, time);
      any_joined = true;
    }
    for (bool survey = any_joined || time % stride == 0;; survey = true) {
      if (survey) {
        inquiry.spend(2 * std::ssize(tracks));
        near.clear();
        for (size_t index = 0; index < tracks.size(); ++index) {
          const Rect around = tracks[index].at(time).box.grown(stride * reach);
          if (!disturbed[index] && active.any_within(around)) near.push_back(index);
        }
      }
      inquiry.spend(std::ssize(near));
      const auto touched = std::ranges::find_if(
          near, [&](size_t index) { return is_touched(tracks[index].at(time)); });
      if (touched == near.end()) break;
      draw_in(*touched, time);
    }
    active.step();
  }

  for (const auto& [time, pair] : meetings) {
    if (!disturbed[pair.first] && !disturbed[pair.second]) return false;
  }
  std::vector<Track> bystanders;
  for (size_t index = 0; index < tracks.size(); ++index) {
    const Track& track = tracks[index];
    if (disturbed[index]) {
      clusters.restless.push_back(moved(track.at(0).cells, track.at(0).offset));
    } else {
      bystanders.push_back(track);
    }
  }
  tracks = std::move(bystanders);
  return true;
}

// Joins the shapes that are within `gap` of each other.
std::vector<Shape> grouped(Inquiry& inquiry, const std::vector<Shape>& shapes, int64_t gap) {
  inquiry.spend(std::ssize(shapes) * std::ssize(shapes) / 16);
  std::vector<Rect> boxes;
  std::ranges::transform(shapes, std::back_inserter(boxes), bounds);
  DisjointSets sets(shapes.size());
  for (size_t a = 0; a < boxes.size(); ++a) {
    for (size_t b = 0; b < a; ++b) {
      if (!intersection(boxes[a].grown(gap), boxes[b]).empty()) sets.join(a, b);
    }
  }
  std::vector<Shape> groups(sets.count());
  const std::vector<int> labels = sets.labels();
  for (size_t index = 0; index < shapes.size(); ++index) {
    std::ranges::copy(shapes[index], std::back_inserter(groups[labels[index]]));
  }
  for (Shape& group : groups) sort(group);
  return groups;
}

Track track_of(std::vector<Shape> phases, Point shift, bool odd) {
  return {std::make_shared<const Cycle>(std::move(phases), shift, odd)};
}

// What the engine emits `later` periods after it emitted `output`.
Track emitted(const Emitter& emitter, Track output, int64_t later) {
  const Cycle& engine = *emitter.engine.cycle;
  output.place = output.place + Point{later * engine.shift.x, later * engine.shift.y};
  output.start += later * engine.period();
  return output;
}

// Of `output`, and all that follow it.
Spread spread_of_stream(const Emitter& emitter, const Track& output) {
  return {output.hull_at(output.start).grown(1), emitter.engine.cycle->velocity(),
          output.cycle->velocity()};
}

// Whether `output`, and all that follow it, never meet `other`.
bool stream_misses(Inquiry& inquiry, const Emitter& emitter, const Track& output,
                   const Track& other) {
  constexpr int64_t most_tried = 4096;
  const Cycle& engine = *emitter.engine.cycle;
  const bool keeps_pace = engine.velocity().reduced() == other.cycle->velocity().reduced();
  for (int64_t count = 0; count < most_tried; ++count) {
    inquiry.spend(2);
    if (keeps_pace && count > 0 && count * engine.period() % other.cycle->period() == 0)
      return true;
    const Track next = emitted(emitter, output, count);
    if (!may_meet(spread_of_stream(emitter, next), spread_of(other, next.start), inquiry.reach())) {
      return true;
    }
    if (first_meeting(inquiry, next, other, next.start)) break;
  }
  return false;
}

bool output_keeps_clear(Inquiry& inquiry, const Emitter& emitter) {
  for (const Track& output : emitter.output) {
    if (!stream_misses(inquiry, emitter, output, emitter.engine)) return false;
    for (const Track& other : emitter.output) {
      const Track first = emitted(emitter, output, &other == &output ? 1 : 0);
      if (!stream_misses(inquiry, emitter, first, other)) return false;
    }
  }
  return true;
}

// `field` follows the last of the phases. Is it the first of them again, and objects beside it?
std::optional<Emitter> with_separate_output(const Field& field, const Shape& now,
                                            const std::vector<Shape>& phases, bool odd) {
  Inquiry& inquiry = field.inquiry();
  const Shape& first = phases.front();
  const int64_t period = std::ssize(phases);
  const Rect light_cone = square_around({}, period * inquiry.stepper().range());
  for (const Cell& candidate : now) {
    const Point shift = candidate.at - first.front().at;
    const auto is_there = [&](const Cell& cell) {
      inquiry.spend(1);
      return field.state(cell.at + shift) == cell.state;
    };
    if (!light_cone.contains(shift) || !std::ranges::all_of(first, is_there)) continue;

    Shape rest;
    std::ranges::set_difference(now, moved(first, shift), std::back_inserter(rest), cell_order);
    Field left(inquiry, field.odd());
    left.add(rest);
    Clusters output = clusters_of(left, {window, std::max(longest_bystander_period, period), true});
    if (!output.restless.empty()) continue;
    for (Track& track : output.repeating) track.start = period;
    Emitter emitter{track_of(phases, shift, odd), std::move(output.repeating)};
    if (output_keeps_clear(inquiry, emitter)) return emitter;
  }
  return std::nullopt;
}

// The same for an engine that is joined to what it leaves. If the front has moved on as a whole and
// the back has stayed as it was, and the two overlap by more than light crosses in a period from
// either side, then by induction each goes on so.
std::optional<Emitter> with_trail(Inquiry& inquiry, const Shape& now,
                                  const std::vector<Shape>& phases, bool odd, Point forward) {
  inquiry.spend(std::ssize(now));
  const auto ahead = [&](Point cell) { return cell.x * forward.x + cell.y * forward.y; };
  const auto cell_ahead = [&](const Cell& cell) { return ahead(cell.at); };
  const auto differences = [&](const Shape& other) {
    Shape cells;
    std::ranges::set_symmetric_difference(now, other, std::back_inserter(cells), cell_order);
    return cells;
  };
  const Shape& first = phases.front();
  const Point shift =
      std::ranges::max(now, {}, cell_ahead).at - std::ranges::max(first, {}, cell_ahead).at;
  const int64_t pace = ahead(shift);
  if (pace <= 0) return std::nullopt;
  const int64_t front_begins =
      cell_ahead(std::ranges::max(differences(moved(first, shift)), {}, cell_ahead));
  const int64_t back_ends = cell_ahead(std::ranges::min(differences(first), {}, cell_ahead));
  const int64_t light = std::ssize(phases) * inquiry.stepper().range();
  if (back_ends - front_begins <= 2 * (light + pace + 1)) return std::nullopt;

  const auto between = [&](int64_t low, int64_t high, Point moving) {
    std::vector<Shape> parts = phases;
    for (Shape& part : parts) {
      std::erase_if(
          part, [&](const Cell& cell) { return ahead(cell.at) < low || ahead(cell.at) >= high; });
    }
    return track_of(std::move(parts), moving, odd);
  };
  const int64_t cut = back_ends - light;
  const int64_t far = 4 * field_radius;
  Emitter emitter{.engine = between(cut, far, shift), .trail = between(-far, cut, {})};
  emitter.output = {emitted(emitter, between(cut - pace, cut, {}), 1)};
  return emitter;
}

// An engine that flips halfway through its period, or whose output oscillates, has a longer period
// than its population shows.
std::optional<Emitter> find_emitter(Inquiry& inquiry, const Shape& shape, bool odd,
                                    int64_t rhythm) {
  Field field(inquiry, odd);
  field.add(shape);
  std::vector<Shape> phases = {shape};
  int64_t cells = 0;
  for (int64_t period = 1; period <= 4 * rhythm; ++period) {
    field.step();
    cells += field.population();
    if (field.population() == 0 || cells > most_cells_in_cycle) break;
    Shape now = field.shape();
    if (12 * rhythm % period == 0 && now.size() > shape.size() &&
        (period % 2 == 0 || !inquiry.stepper().flashing())) {
      if (auto emitter = with_separate_output(field, now, phases, odd)) return emitter;
      for (const Point forward : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
        if (auto emitter = with_trail(inquiry, now, phases, odd, forward)) return emitter;
      }
    }
    phases.push_back(std::move(now));
  }
  return std::nullopt;
}

std::vector<Track> parts_of(const Emitter& emitter) {
  std::vector<Track> parts = {emitter.engine};
  if (emitter.trail) parts.push_back(*emitter.trail);
  return parts;
}

// Whether `other` never meets the emitter, or anything that it emits.
bool misses(Inquiry& inquiry, const Emitter& emitter, const Track& other) {
  const auto meets = [&](const Track& part) {
    return first_meeting(inquiry, part, other).has_value();
  };
  const auto clear = [&](const Track& output) {
    return stream_misses(inquiry, emitter, output, other);
  };
  return std::ranges::none_of(parts_of(emitter), meets) &&
         std::ranges::all_of(emitter.output, clear);
}

bool misses(Inquiry& inquiry, const Emitter& emitter, const Emitter& other) {
  // Streams are compared from the present, as if each had begun a period sooner.
  for (const Track& ours : emitter.output) {
    for (const Track& theirs : other.output) {
      if (may_meet(spread_of_stream(emitter, emitted(emitter, ours, -1)),
                   spread_of_stream(other, emitted(other, theirs, -1)), inquiry.reach())) {
        return false;
      }
    }
  }
  return std::ranges::all_of(parts_of(other),
                             [&](const Track& part) { return misses(inquiry, emitter, part); });
}

}  // namespace

std::vector<Emitter> prove_growth(const Field& field, int64_t rhythm, int64_t age) {
  Inquiry& inquiry = field.inquiry();
  const bool odd = field.odd();
  const int64_t horizon = std::max(2 * rhythm, age / 8);
  Clusters clusters = clusters_of(field, {window, longest_bystander_period});
  if (!draw_in_disturbed(inquiry, odd, horizon, clusters)) return {};

  // Engines that go different ways part faster than this gap grows.
  const int64_t gap = 16 * inquiry.reach() + age / 32;
  std::vector<Emitter> emitters;
  std::vector<Track>& bystanders = clusters.repeating;
  for (const Shape& group : grouped(inquiry, clusters.restless, gap)) {
    if (std::optional<Cycle> cycle = find_cycle(inquiry, group, odd, horizon)) {
      Track track{std::make_shared<const Cycle>(std::move(*cycle))};
      const auto meets = [&](const Track& other) {
        return first_meeting(inquiry, track, other).has_value();
      };
      if (std::ranges::any_of(bystanders, meets)) return {};
      bystanders.push_back(std::move(track));
    } else if (std::optional<Emitter> emitter = find_emitter(inquiry, group, odd, rhythm)) {
      emitters.push_back(std::move(*emitter));
    } else {
      return {};
    }
  }
  for (const Emitter& emitter : emitters) {
    for (const Track& bystander : bystanders) {
      if (!misses(inquiry, emitter, bystander)) return {};
    }
    for (const Emitter& other : emitters) {
      if (&other != &emitter && !misses(inquiry, emitter, other)) return {};
    }
  }
  return emitters;
}

}  // namespace warplife::objects
