#include "core/objects/meeting.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <tuple>

namespace warplife::objects {
namespace {

// a's velocity as seen from b.
Velocity relative(Velocity a, Velocity b) {
  return {
      {a.shift.x * b.period - b.shift.x * a.period, a.shift.y * b.period - b.shift.y * a.period},
      a.period * b.period};
}

// The least and the most that a cell of `a` is ahead of one of `b`, widened by `margin`. They can
// be in touch only if 0 is between those on both axes.
struct Lead {
  Point least;
  Point most;
};

Lead lead_of(Rect a, Rect b, int64_t margin) {
  return {{a.x - (b.right() - 1) - margin, a.y - (b.bottom() - 1) - margin},
          {a.right() - 1 - b.x + margin, a.bottom() - 1 - b.y + margin}};
}

// A hull moves in whole cells, so each of two can be up to a cell from its straight line.
constexpr int64_t rounding = 2;

Wide dot(Point a, Point b) { return Wide{a.x} * b.x + Wide{a.y} * b.y; }

bool in_reach(Inquiry& inquiry, const Track::Moment& a, const Track::Moment& b) {
  const int64_t reach = inquiry.reach();
  inquiry.spend(1);
  if (intersection(a.box.grown(reach), b.box).empty()) return false;
  if (a.cells.size() > b.cells.size()) return in_reach(inquiry, b, a);
  inquiry.spend(std::ssize(a.cells));
  bool found = false;
  for (const Cell& cell : a.cells) {
    for_each_within(b.cells, square_around(cell.at + a.offset - b.offset, reach),
                    [&](int64_t) { found = true; });
  }
  return found;
}

// The tracks that have one velocity, in a tree of boxes: a node's children are the halves of its
// range.
class Convoy {
 public:
  struct Member {
    size_t track;
    Rect hull;
  };

  Convoy(Velocity velocity, std::vector<Member> members)
      : velocity_(velocity), members_(std::move(members)), boxes_(members_.size()) {
    arrange(0, members_.size());
  }

  // Calls visit(track) for those that `other` may meet, until it returns false.
  template <typename Visit>
  bool for_each_near(Inquiry& inquiry, const Spread& other, Visit visit) const {
    return search(inquiry, other, visit, 0, members_.size());
  }

 private:
  void arrange(size_t first, size_t last) {
    if (last - first < 2) return;
    const size_t middle = std::midpoint(first, last);
    Rect& box = boxes_[middle];
    for (size_t index = first; index < last; ++index) box = enclosing(box, members_[index].hull);
    const auto along = [wide = box.width > box.height](const Member& member) {
      return std::pair(wide ? member.hull.x : member.hull.y, member.track);
    };
    const auto begin = members_.begin();
    std::ranges::nth_element(begin + first, begin + middle, begin + last, {}, along);
    arrange(first, middle);
    arrange(middle, last);
  }

  template <typename Visit>
  bool search(Inquiry& inquiry, const Spread& other, Visit& visit, size_t first,
              size_t last) const {
    inquiry.spend(1);
    const size_t middle = std::midpoint(first, last);
    const bool is_leaf = last - first == 1;
    const Rect box = is_leaf ? members_[first].hull : boxes_[middle];
    if (!may_meet(other, {box, velocity_, velocity_}, inquiry.reach())) return true;
    if (is_leaf) return visit(members_[first].track);
    return search(inquiry, other, visit, first, middle) &&
           search(inquiry, other, visit, middle, last);
  }

  Velocity velocity_;
  std::vector<Member> members_;
  std::vector<Rect> boxes_;  // A node's is at the middle of its range.
};

std::vector<Convoy> convoys_of(std::span<const Track> tracks) {
  std::map<std::tuple<int64_t, int64_t, int64_t>, std::vector<Convoy::Member>> by_velocity;
  for (size_t index = 0; index < tracks.size(); ++index) {
    const auto [shift, period] = tracks[index].cycle->velocity().reduced();
    by_velocity[{shift.x, shift.y, period}].push_back({index, tracks[index].hull_at(0)});
  }
  std::vector<Convoy> convoys;
  convoys.reserve(by_velocity.size());
  for (auto& [key, members] : by_velocity) {
    const auto [x, y, period] = key;
    convoys.emplace_back(Velocity{{x, y}, period}, std::move(members));
  }
  return convoys;
}

}  // namespace

Spread spread_of(const Track& track, int64_t time) {
  return {track.hull_at(time), track.cycle->velocity(), track.cycle->velocity()};
}

// All the differences between their cells lie in a box, swept along their relative velocities. That
// is convex, so it misses the origin if and only if one of its sides has the origin outside.
bool may_meet(const Spread& a, const Spread& b, int64_t reach) {
  const Lead lead = lead_of(a.box, b.box, reach + rounding);
  const std::array drifts = {relative(a.first, b.first).shift, relative(a.first, b.second).shift,
                             relative(a.second, b.first).shift, relative(a.second, b.second).shift};
  const auto stays_ahead = [&](Point way) {
    const Point hindmost{way.x > 0 ? lead.least.x : lead.most.x,
                         way.y > 0 ? lead.least.y : lead.most.y};
    return dot(way, hindmost) > 0 &&
           std::ranges::all_of(drifts, [&](Point drift) { return dot(way, drift) >= 0; });
  };
  const auto separates = [&](Point side) {
    return stays_ahead({side.y, -side.x}) || stays_ahead({-side.y, side.x});
  };
  return !separates({1, 0}) && !separates({0, 1}) && std::ranges::none_of(drifts, separates);
}

std::optional<int64_t> first_meeting(Inquiry& inquiry, const Track& a, const Track& b,
                                     int64_t from) {
  inquiry.spend(1);
  if (!may_meet(spread_of(a, from), spread_of(b, from), inquiry.reach())) return std::nullopt;

  constexpr int64_t distant = int64_t{1} << 48;
  constexpr int64_t longest_watch = int64_t{1} << 20;
  const Velocity drift = relative(a.cycle->velocity(), b.cycle->velocity());
  const Lead lead = lead_of(a.hull_at(from), b.hull_at(from), inquiry.reach() + rounding);
  Wide first = 0;
  Wide last = drift.shift == Point{} ? std::lcm(a.cycle->period(), b.cycle->period()) : 2 * distant;
  for (const auto axis : {&Point::x, &Point::y}) {
    if (drift.shift.*axis == 0) continue;
    const Wide one_end = Wide{lead.least.*axis} * drift.period / -(drift.shift.*axis);
    const Wide other_end = Wide{lead.most.*axis} * drift.period / -(drift.shift.*axis);
    first = std::max(first, std::min(one_end, other_end));
    last = std::min(last, std::max(one_end, other_end));
  }
  if (first > distant) return from + distant;
  for (int64_t time = static_cast<int64_t>(first); time <= last; ++time) {
    if (time - first == longest_watch || in_reach(inquiry, a.at(from + time), b.at(from + time))) {
      return from + time;
    }
  }
  return std::nullopt;
}

bool for_each_meeting(Inquiry& inquiry, std::span<const Track> tracks, int64_t window,
                      const std::function<bool(size_t, size_t, int64_t)>& met) {
  const auto is_loose = [&](const Track& track) {
    return track.cycle->moves() || track.cycle->period() > window;
  };
  if (std::ranges::none_of(tracks, is_loose)) return true;
  inquiry.spend(8 * std::ssize(tracks));
  const std::vector<Convoy> convoys = convoys_of(tracks);
  for (size_t a = 0; a < tracks.size(); ++a) {
    if (!is_loose(tracks[a])) continue;
    const auto check = [&](size_t b) {
      if (b <= a && is_loose(tracks[b])) return true;
      const std::optional<int64_t> time = first_meeting(inquiry, tracks[a], tracks[b]);
      return !time || met(a, b, *time);
    };
    for (const Convoy& convoy : convoys) {
      if (!convoy.for_each_near(inquiry, spread_of(tracks[a], 0), check)) return false;
    }
  }
  return true;
}

}  // namespace warplife::objects
