// The real simulation beside the model of it, and the ways of telling both the same thing.
#pragma once

#include <map>
#include <set>
#include <string>

#include "tests/monkey/model.hpp"
#include "tests/monkey/monkey.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/random_edits.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife::monkey {

inline constexpr int64_t longest_life = 120;  // In generations. The oracle is slow.

struct Game {
  Game(uint64_t seed, const EngineTable& engines, const Habits& own_habits);

  bool open() const { return model.now().spec.edges == Edges::open; }

  void start(const SoupBoard& board);
  void start_anywhere(const Rule& rule);  // On the plane, and in time.
  void apply(const Edit& edit, uint64_t stroke, const Board& result);
  void step(int64_t generations);
  void go_to(const Int& generation);
  std::string save();  // Returns the path.

  void select_default();
  void select(const EngineInfo& info, const std::string& name = "");  // Of a copy of the row.

  // An engine asked for by name would refuse what only some can run, so this may let go of it.
  BoardSpec any_spec();

  Dice dice;
  const EngineTable& table;
  const Habits& habits;
  ScratchFolder folder;
  Driver sim;
  Model model;

  uint64_t strokes = 0;
  int drops_untold = 0;  // Toasts that are due, as are the next two.
  int resets_untold = 0;
  int refusals_untold = 0;
  bool may_be_saving = false;
  std::set<const EngineInfo*> maybe_pinned;  // A choice may be refused.
  std::map<std::string, int> seen;           // How often each sight was met.
};

}  // namespace warplife::monkey
