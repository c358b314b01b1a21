// Proving that cells on the plane have settled, and finding when they did.
#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "core/life/pattern.hpp"
#include "core/objects/cycle.hpp"

namespace warplife::objects {

// All of a pattern as clusters that repeat, of which no two will ever meet.
struct Ash {
  std::vector<Track> clusters;  // Their times are from `generation`, and places from `origin`.
  Int generation;
  Place origin;

  // Of what stays: ships count only if there is nothing else. 1 if there is nothing at all.
  Int period() const;
  bool has_ships() const;
};

// A ship's dying spark may touch nothing ever again, and then looks like a cluster that does not
// repeat. From this `longest_period` on, a second try a period later ties sparks to their past.
inline constexpr int64_t least_period_for_sparks = 64;

// None if it has not settled, or if that cannot be shown within `most_work` (see Inquiry), with no
// object's period above `longest_period`. It runs the cells for that many generations, and leaves
// at the first cluster that does not repeat. A ship that is about to pass close to something is
// in doubt until it has passed. The pattern's grid is ignored.
std::optional<Ash> prove_settled(const Pattern& now, int64_t longest_period = 64,
                                 int64_t most_work = endless_work,
                                 const std::stop_token& stop = {});

// If all of its live cells come back in place. For large mechanisms that is far less work than ash.
std::optional<int64_t> period_of_whole(const Pattern& now, int64_t longest_period,
                                       int64_t most_work, const std::stop_token& stop = {});

// Whether another moment of the same run is just the ash's objects, each where its cycle puts it
// then. For finding an earlier state by bisection, on an engine.
bool is_just(const Ash& ash, const Pattern& other);

// The lifespan: the first generation from which the run is just the ash's objects. It is
// `earlier`'s own if that had settled already. This runs every generation between the two. None
// after a stop request, or if `earlier` does not lead to the ash.
std::optional<Int> settled_at(const Ash& ash, const Pattern& earlier,
                              const std::stop_token& stop = {});

// The same three, within an inquiry. The field is at `time`, which is from the clusters' moment.
std::optional<std::vector<Track>> settled_clusters(const Field& field, int64_t longest_period,
                                                   const Field* earlier = nullptr);
bool is_just(std::span<const Track> clusters, const Field& field, int64_t time);
std::optional<int64_t> settling_time(std::span<const Track> clusters, Field field, int64_t time);

}  // namespace warplife::objects
