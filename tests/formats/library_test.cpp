// Runs every pattern of the library to prove what its file says of it.
#include "core/formats/library.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstring>
#include <numeric>
#include <set>

#include "core/life/world.hpp"
#include "cpu/engines.hpp"

namespace warplife {
namespace {

World start(const Pattern& pattern, int64_t generations = 0) {
  static const EngineTable engines = cpu::engines();
  World world(engines, {.options = {.threads = 1}}, pattern);
  world.advance(generations);
  return world;
}

std::string motion(Point shift, int64_t period) {
  const int64_t far = std::max(std::abs(shift.x), std::abs(shift.y));
  const int64_t near = std::min(std::abs(shift.x), std::abs(shift.y));
  if (near != 0 && near != far) {
    return fmt::format("({},{})c/{} oblique, period {}", far, near, period, period);
  }
  const int64_t common = std::gcd(far, period);
  return fmt::format("{}c{} {}, period {}", far == common ? "" : std::to_string(far / common),
                     period == common ? "" : fmt::format("/{}", period / common),
                     near == 0 ? "orthogonal" : "diagonal", period);
}

// When and where the whole pattern first comes back. On a bounded grid, it must be in its place.
std::string recurrence(const Pattern& pattern) {
  World world = start(pattern);
  for (int period = 1; period <= 500; ++period) {
    world.advance(1);
    const Pattern now = world.pattern();
    if (now.spec().rule.background() == Background::flashing && world.odd()) continue;
    if (!(now.cells.moved(pattern.cells.frame().corner() - now.cells.frame().corner()) ==
          pattern.cells))
      continue;
    const Point shift = to_point(now.cells.frame().corner() - pattern.cells.frame().corner());
    if (shift != Point{} && pattern.grid) continue;
    if (shift != Point{}) return motion(shift, period);
    return period == 1 ? "Still life" : fmt::format("Period {}", period);
  }
  return "never comes back";
}

// The same for a pattern that grows. Its source, which takes `slowness` generations to go a cell
// along `heading`, comes back with all that it lately emitted.
std::optional<int64_t> emission_period(const Pattern& pattern, Point heading, int64_t slowness) {
  const int64_t warm_up = 120 * slowness + 480;
  const auto window = [&](int64_t generation) {
    const int64_t distance = generation / slowness;
    return to_rect(pattern.cells.frame())
        .grown(40)
        .moved({heading.x * distance, heading.y * distance});
  };
  World world = start(pattern, warm_up);
  const Bitmap before = world.read(window(warm_up)).bitmap();
  const Int population = world.extent().population;
  for (int64_t period = slowness; period <= 300 && before.live_cells().population > 0;
       period += slowness) {
    world.advance(slowness);
    if (world.read(window(warm_up + period)).bitmap() != before) continue;
    if (world.extent().population > population) return period;
  }
  return std::nullopt;
}

std::string as_gun(const Pattern& pattern) {
  return fmt::format("Gun, period {}", emission_period(pattern, {}, 1).value_or(0));
}

std::string as_puffer(const Pattern& pattern, int64_t slowness, bool diagonal) {
  for (const Point heading : diagonal ? std::array<Point, 4>{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}}
                                      : std::array<Point, 4>{{{0, -1}, {1, 0}, {-1, 0}, {0, 1}}}) {
    if (const std::optional<int64_t> period = emission_period(pattern, heading, slowness)) {
      const int64_t distance = *period / slowness;
      return "Puffer, " + motion({heading.x * distance, heading.y * distance}, *period);
    }
  }
  return "not a puffer";
}

// The first generation, near `claimed`, from which only period 2 and gliders remain. The population
// then repeats, and so does the number of cells that differ from those of two generations on.
std::string settling(const Pattern& pattern, int claimed) {
  constexpr int earlier = 10;
  World world = start(pattern, claimed - earlier);
  const Box area = world.extent().bounds.grown(100);
  std::vector<Bitmap> boards;
  for (int step = 0; step < 50; ++step, world.advance(1))
    boards.push_back(world.read(area).bitmap());
  const auto signature = [&](int step) {
    Bitmap changes = boards[step];
    changes.paste({}, boards[step + 2], Blend::toggle);
    return std::pair(boards[step].live_cells().population, changes.live_cells().population);
  };
  int first = std::ssize(boards) - 4;
  while (first > 0 && signature(first - 1) == signature(first + 1)) --first;
  return fmt::format("{} at generation {}", world.extent().population == 0 ? "Vanishes" : "Settles",
                     claimed - earlier + first);
}

std::string replication(const Pattern& pattern) {
  World world = start(pattern);
  const Bitmap first = pattern.cells.bitmap();
  while (world.advance(1), world.generation() < 100) {
    Bitmap rest = world.pattern().cells.bitmap();
    const Point last{rest.size().width - first.size().width,
                     rest.size().height - first.size().height};
    rest.paste({}, first, Blend::toggle);
    rest.paste(last, first, Blend::toggle);
    if (last != Point{} && rest.live_cells().population == 0) break;
  }
  return fmt::format("Copies itself in {} generations", world.generation());
}

// Long after it set out, how often the ant finds itself among the same cells.
std::string highway(const Pattern& pattern) {
  World world = start(pattern, 12'000);
  const auto surroundings = [&] {
    const Cells cells = world.pattern().cells;
    const Cells ant =
        cells.plane(1).blended(cells.plane(2), Blend::add).blended(cells.plane(3), Blend::add);
    return cells.crop(ant.bounds().grown(8)).moved(-ant.bounds().corner());
  };
  const Cells before = surroundings();
  int period = 1;
  for (world.advance(1); period < 200 && !(surroundings() == before); world.advance(1)) ++period;
  return fmt::format("Builds a highway, period {}", period);
}

// The claim only picks the experiment, and where to look.
std::string observed_behaviour(const LibraryEntry& entry) {
  const std::string& claim = entry.behaviour();
  const auto number_after = [&](const char* words) {
    return std::stoi(claim.substr(claim.find(words) + std::strlen(words)));
  };
  if (claim.starts_with("Gun")) return as_gun(entry.pattern);
  if (claim.starts_with("Builds")) return highway(entry.pattern);
  if (claim.starts_with("Copies")) return replication(entry.pattern);
  if (claim.starts_with("Puffer")) {
    return as_puffer(entry.pattern, number_after("c/"),
                     claim.find("diagonal") != std::string::npos);
  }
  if (claim.starts_with("Settles") || claim.starts_with("Vanishes")) {
    return settling(entry.pattern, number_after("generation "));
  }
  return recurrence(entry.pattern);
}

TEST(Library, EveryPatternBehavesAsItsFileSays) {
  for (const LibraryEntry& entry : library()) {
    EXPECT_EQ(observed_behaviour(entry), entry.behaviour()) << entry.name();
  }
}

TEST(Library, HoldsEveryFileUnderItsOwnName) {
  std::set<std::string> names;
  std::set<std::string_view> categories;
  for (const LibraryEntry& entry : library()) {
    names.insert(entry.name());
    categories.insert(entry.category);
    EXPECT_TRUE(entry.summary().ends_with('.')) << entry.name();
  }
  EXPECT_EQ(names.size(), library_files().size());
  EXPECT_GE(names.size(), 40);
  EXPECT_EQ(categories.size(), library_categories.size());
}

TEST(Library, SearchWantsEveryWordAnywhere) {
  const auto found = [](std::string_view query) {
    std::vector<std::string> names;
    for (const LibraryHit& hit : search_library(query)) names.push_back(hit.entry->name());
    return names;
  };
  EXPECT_EQ(found(" ").size(), library().size());
  EXPECT_EQ(found("lwss"), std::vector<std::string>{"Lightweight spaceship"});
  EXPECT_EQ(found("1970  GUNS gosper"), std::vector<std::string>{"Gosper glider gun"});
  EXPECT_EQ(found("b368"), std::vector<std::string>{"Morley jellyfish"});
  EXPECT_EQ(found("glider").front(), "Glider");  // Before the eater that mentions one.
  EXPECT_TRUE(found("glider zebra").empty());
}

}  // namespace
}  // namespace warplife
