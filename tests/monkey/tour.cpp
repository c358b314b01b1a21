#include "tests/monkey/tour.hpp"

#include <gtest/gtest.h>

#include <array>

#include "core/life/rules/text.hpp"
#include "tests/monkey/boards.hpp"
#include "tests/monkey/checks.hpp"

namespace warplife::monkey {
namespace {

using Where = Stop::Where;

void start_at(Game& game, const Stop& stop) {
  if (stop.where == Where::far_out) return game.start_anywhere(stop.rule);
  BoardSpec spec = any_board(game.dice, stop.rule);
  if (stop.where == Where::on_a_torus) spec = {{64, 32}, Edges::torus, stop.rule};
  if (!stop.engine.empty() && obstacle(find_engine(game.table, stop.engine), spec, {})) {
    spec.edges = Edges::open;
  }
  game.start({spec, {.density = 0.4, .seed = static_cast<uint64_t>(game.dice.between(1, 999))}});
}

}  // namespace

std::string Stop::sight() const {
  constexpr std::array places = {"", " on a torus", " far out"};
  return (engine.empty() ? "auto" : engine) + " under " + to_string(rule) +
         places.at(static_cast<size_t>(where));
}

std::vector<Stop> tour_of(const EngineTable& table) {
  std::vector<Stop> tour;
  for (const Rule& rule : kinds_of_rule()) {
    tour.push_back({"", rule});
    for (const EngineInfo& info : table) {
      if (!info.rules.runs(rule) || info.processor.unavailable()) continue;
      tour.push_back({info.name, rule});
      if (info.dense() || rule != Rule()) continue;
      tour.push_back({info.name, rule, Where::on_a_torus});
      tour.push_back({info.name, rule, Where::far_out});
    }
  }
  return tour;
}

void visit(Game& game, const Stop& stop) {
  game.select_default();
  start_at(game, stop);
  if (!stop.engine.empty()) game.select(find_engine(game.table, stop.engine));
  game.step(game.dice.between(1, 12));
  ASSERT_NO_FATAL_FAILURE(check(game));

  const Status& status = game.sim.status();
  ASSERT_EQ(status.automatic ? "" : status.engine().info->name, stop.engine);
  const bool there = stop.where == Where::far_out
                         ? abs(status.extent.bounds.x) > power_of_two(64)
                         : stop.where == Where::anywhere || status.spec.edges == Edges::torus;
  if (there && status.extent.population > 0) ++game.seen[stop.sight()];
}

}  // namespace warplife::monkey
