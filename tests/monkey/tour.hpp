// Chance alone would take thousands of rounds to try every engine under every kind of rule.
#pragma once

#include <string>
#include <vector>

#include "tests/monkey/game.hpp"

namespace warplife::monkey {

struct Stop {
  enum class Where { anywhere, on_a_torus, far_out };

  std::string engine;  // Empty for `auto`.
  Rule rule;
  Where where = Where::anywhere;

  // It is seen once the engine has advanced live cells there, and got them right.
  std::string sight() const;
};

// Of the engines that this machine can run.
std::vector<Stop> tour_of(const EngineTable& table);

// Starts a board there, and runs it.
void visit(Game& game, const Stop& stop);

}  // namespace warplife::monkey
