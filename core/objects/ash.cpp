#include "core/objects/ash.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/objects/clusters.hpp"
#include "core/objects/meeting.hpp"
#include "core/objects/subject.hpp"

namespace warplife::objects {
namespace {

// What a field would hold at any time, if it were just these clusters.
class Expectation {
 public:
  explicit Expectation(std::span<const Track> clusters) : clusters_(clusters) {
    for (const Track& track : clusters) {
      std::vector<int64_t>& sums = populations_[track.cycle->period()];
      sums.resize(track.cycle->period());
      for (int64_t time = 0; time < std::ssize(sums); ++time) {
        sums[time] += std::ssize(track.at(time).cells);
      }
    }
  }

  bool has_population(const Field& field, int64_t time) const {
    int64_t population = 0;
    for (const auto& [period, sums] : populations_) {
      population += sums[time - floor_divide(time, period) * period];
    }
    return population == field.population();
  }

  // It begins with the cluster that was last found missing.
  bool has_cells(const Field& field, int64_t time) {
    for (size_t checked = 0; checked < clusters_.size(); ++checked) {
      const Track::Moment moment = clusters_[suspect_].at(time);
      field.inquiry().spend(std::ssize(moment.cells));
      for (const Cell& cell : moment.cells) {
        if (field.state(cell.at + moment.offset) != cell.state) return false;
      }
      suspect_ = (suspect_ + 1) % clusters_.size();
    }
    return true;
  }

 private:
  std::span<const Track> clusters_;
  std::map<int64_t, std::vector<int64_t>> populations_;  // By period, and then by time within it.
  size_t suspect_ = 0;
};

std::optional<Subject> on_plane(Pattern pattern, const std::optional<Place>& origin) {
  pattern.grid.reset();
  return subject_of(pattern, origin);
}

// From the ash's moment. None if its ships would be off a Field.
std::optional<int64_t> time_of(const Ash& ash, const Pattern& other) {
  Int time = other.generation - ash.generation;
  if (!ash.has_ships()) time %= ash.period();
  return bit_width(time) < 48 ? std::optional(to_int64(time)) : std::nullopt;
}

}  // namespace

bool Ash::has_ships() const { return std::ranges::any_of(clusters, &Track::moves); }

Int Ash::period() const {
  std::set<int64_t> staying;
  std::set<int64_t> leaving;
  for (const Track& track : clusters) {
    (track.cycle->moves() ? leaving : staying).insert(track.cycle->period());
  }
  Int common = 1;
  for (const int64_t period : staying.empty() ? leaving : staying)
    common = lcm(common, Int(period));
  return common;
}

std::optional<std::vector<Track>> settled_clusters(const Field& field, int64_t longest_period,
                                                   const Field* earlier) {
  Clusters clusters = clusters_of(field, {.window = longest_period,
                                          .longest_period = longest_period,
                                          .stop_at_restless = true,
                                          .earlier = earlier});
  const auto give_up = [](size_t, size_t, int64_t) { return false; };
  if (!clusters.restless.empty() ||
      !for_each_meeting(field.inquiry(), clusters.repeating, longest_period, give_up)) {
    return std::nullopt;
  }
  return std::move(clusters.repeating);
}

bool is_just(std::span<const Track> clusters, const Field& field, int64_t time) {
  Expectation expected(clusters);
  return expected.has_population(field, time) && expected.has_cells(field, time);
}

// A ship can graze something and leave both as they were, so the first match is not enough. Such a
// brush shows in the population.
std::optional<int64_t> settling_time(std::span<const Track> clusters, Field field, int64_t time) {
  Expectation expected(clusters);
  std::optional<int64_t> since;
  for (;; ++time) {
    if (!expected.has_population(field, time)) {
      since.reset();
    } else if (!since && expected.has_cells(field, time)) {
      since = time;
    }
    if (time >= 0) return since;
    if (time % 1024 == 0) field.drop_empty_tiles();
    field.step();
  }
}

std::optional<Ash> prove_settled(const Pattern& now, int64_t longest_period, int64_t most_work,
                                 const std::stop_token& stop) {
  const std::optional<Subject> subject = on_plane(now, std::nullopt);
  if (!subject) return std::nullopt;
  try {
    Inquiry inquiry(subject->rule, most_work, stop);
    const Field field = subject->field(inquiry);
    if (auto clusters = settled_clusters(field, longest_period)) {
      return Ash{std::move(*clusters), now.generation, subject->origin};
    }
    if (longest_period < least_period_for_sparks) return std::nullopt;
    Field later = field;
    later.advance(longest_period);
    auto clusters = settled_clusters(later, longest_period, &field);
    if (!clusters || !is_just(*clusters, field, -longest_period)) return std::nullopt;
    return Ash{std::move(*clusters), now.generation + longest_period, subject->origin};
  } catch (const OutOfWork&) {
    return std::nullopt;
  }
}

std::optional<int64_t> period_of_whole(const Pattern& now, int64_t longest_period,
                                       int64_t most_work, const std::stop_token& stop) {
  const std::optional<Subject> subject = on_plane(now, std::nullopt);
  if (!subject) return std::nullopt;
  try {
    Inquiry inquiry(subject->rule, most_work, stop);
    return period_in_place(subject->field(inquiry), longest_period);
  } catch (const OutOfWork&) {
    return std::nullopt;
  }
}

bool is_just(const Ash& ash, const Pattern& other) {
  const std::optional<Subject> subject = on_plane(other, ash.origin);
  const std::optional<int64_t> time = time_of(ash, other);
  if (!subject || !time) return false;
  Inquiry inquiry(subject->rule);
  return is_just(ash.clusters, subject->field(inquiry), *time);
}

std::optional<Int> settled_at(const Ash& ash, const Pattern& earlier, const std::stop_token& stop) {
  const std::optional<Subject> subject = on_plane(earlier, ash.origin);
  if (!subject) return std::nullopt;
  try {
    Inquiry inquiry(subject->rule, endless_work, stop);
    const std::optional<int64_t> time = settling_time(
        ash.clusters, subject->field(inquiry), to_int64(earlier.generation - ash.generation));
    if (!time) return std::nullopt;
    return Int(ash.generation + *time);
  } catch (const OutOfWork&) {
    return std::nullopt;
  }
}

}  // namespace warplife::objects
