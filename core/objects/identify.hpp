// What a pattern is. Every answer is proven, and past the budget it is "unknown".
//
// It runs on the calling thread and shares nothing, so many threads may call it at once.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/life/pattern.hpp"
#include "core/objects/census.hpp"

namespace warplife::objects {

// None of these is a time, so the answer is the same on every machine.
struct Budget {
  int64_t generations = 1'000'000;
  int64_t population = 100'000'000;
  int64_t work = 100'000'000;  // See Inquiry. It covers the proof, and not the details after it.
};

enum class Limit { generations, population, work, width, stopped };

enum class Stage { running, dating, counting };

struct Headway {
  Stage stage = Stage::running;
  int64_t generations = 0;  // That have been run.
  double share = 0;         // Of the stage. While it runs, that is of the budget.
};

struct IdentifyOptions {
  Budget budget;
  bool lifespan = true;  // settled_at takes a second run from the start.
  bool sightings = true;
  std::stop_token stop;
  std::function<void(const Headway&)> report;  // Called thousands of times a second.
};

struct PopulationRange {
  int64_t least = 0;
  int64_t most = 0;

  bool operator==(const PopulationRange&) const = default;
};

struct Identity {
  Kind kind = Kind::unknown;
  // For a pattern that settles, that of what stays. For guns and puffers, that of their engines.
  std::optional<Int> period;
  std::optional<Place> shift;  // In a period. None if the parts go different ways.
  std::optional<std::string> apgcode;
  std::optional<std::string> name;
  std::optional<std::string> becomes;  // The gun or puffer that comes out of it later.
  bool pseudo = false;  // A still life of Life that is several objects, which crowd each other.
  std::optional<Int> settled_at;  // Counted as the pattern's own generation is.

  // For still lifes, oscillators and spaceships.
  std::optional<PopulationRange> population;
  std::optional<double> heat;  // The mean number of cells that change in a generation.

  std::vector<Tally> objects;  // Of all but guns, puffers and the unknown.
  std::vector<Tally> output;   // What a gun or puffer adds in a period, unless it is one trail.
  Rule rule;                   // That of the objects' pictures.
  Place origin;                // Sightings are from here, at this generation.
  Int seen_at;

  Int first_generation;
  int64_t generations = 0;     // That were run.
  int64_t work = 0;            // That the proof took.
  std::optional<Limit> limit;  // Why it is unknown.

  bool has_census() const { return repeats() || kind == Kind::settles || kind == Kind::empty; }
  bool repeats() const {
    return kind == Kind::still_life || kind == Kind::oscillator || kind == Kind::spaceship;
  }
};

Identity identify(const Pattern& pattern, const IdentifyOptions& options = {});

// The default, with more work for a large pattern, and `effort` times as much of everything.
Budget budget_for(const Cells& cells, int64_t effort = 1);

}  // namespace warplife::objects
