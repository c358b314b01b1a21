#include "tests/monkey/monkey.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/monkey/checks.hpp"
#include "tests/monkey/moves.hpp"
#include "tests/monkey/tour.hpp"

namespace warplife::monkey {
namespace {

int64_t from_environment(const char* variable, int64_t otherwise) {
  const char* value = std::getenv(variable);
  return value != nullptr ? std::stoll(value) : otherwise;
}

// Commands are posted in bursts, so that they meet journeys, files and timings under way.
void play_round(Game& game, const std::vector<Stop>& tour) {
  std::vector<Stop> unseen = tour;
  std::erase_if(unseen, [&](const Stop& stop) { return game.seen.contains(stop.sight()); });
  if (!unseen.empty() || (!tour.empty() && game.dice.one_in(20))) {
    ASSERT_NO_FATAL_FAILURE(visit(game, game.dice.pick(unseen.empty() ? tour : unseen)));
  }
  for (int64_t left = game.dice.between(1, 5); left > 0; --left) act(game);
  check(game);
}

}  // namespace

Seconds time_asked_for() { return Seconds(from_environment("WARPLIFE_MONKEY_SECONDS", 0)); }

void play(const EngineTable& table, const Outing& outing) {
  const std::vector<Stop> tour = outing.habits.tours ? tour_of(table) : std::vector<Stop>();
  std::vector<std::string> missed = outing.sights;
  for (const Stop& stop : tour) missed.push_back(stop.sight());

  const Seconds time = time_asked_for();
  const Instant start = clock_now();
  Game game(from_environment("WARPLIFE_MONKEY_SEED", 1), table, outing.habits);
  int rounds = 0;
  for (double done = 0; done < 1 || (!missed.empty() && rounds < 10 * outing.rounds);) {
    SCOPED_TRACE(testing::Message() << "in round " << ++rounds);
    play_round(game, tour);
    if (testing::Test::HasFatalFailure()) return;
    std::erase_if(missed, [&](const std::string& sight) { return game.seen.contains(sight); });
    done = time > Seconds(0) ? (clock_now() - start) / time
                             : static_cast<double>(rounds) / outing.rounds;
    outing.after_round(done);
  }
  fmt::print("{:6} rounds\n", rounds);
  for (const auto& [sight, count] : game.seen) fmt::print("{:6} {}\n", count, sight);
  EXPECT_TRUE(missed.empty()) << fmt::format("it never met {}", missed);
}

}  // namespace warplife::monkey
