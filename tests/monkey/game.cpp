#include "tests/monkey/game.hpp"

#include "gpu/gpu.hpp"
#include "tests/monkey/boards.hpp"

namespace warplife::monkey {
namespace {

using namespace command;

SoupBoard first_board() { return {{.size = {64, 48}}}; }

Int far_or_near(Dice& dice) {
  const Int distance = power_of_two(static_cast<int>(dice.between(0, limit_exponent - 1)));
  return distance * dice.between(-1, 1) + dice.between(-50, 50);
}

}  // namespace

Game::Game(uint64_t seed, const EngineTable& engines, const Habits& own_habits)
    : dice(seed),
      table(engines),
      habits(own_habits),
      sim({.engines = table,
           .engine = {.options = any_options(dice)},
           .speed = 2000,
           .measure_limits = gpu::measure_limits,
           .recovery_directory = folder / "state",
           .history_budget = 1 << 20,  // It fills early, and so is not taken for a leak.
           .live_timings = habits.measures,
           .notices_the_end = true,
           .lab = {.batch = Seconds(1e-4), .batches = 1}},
          first_board()),
      model(board_of(first_board())) {}

void Game::start(const SoupBoard& board) {
  sim.post(NewBoard{board});
  model.restart(board_of(board));
}

void Game::start_anywhere(const Rule& rule) {
  const Place home{far_or_near(dice), far_or_near(dice)};
  const Cells cells = dice.patch().moved(home);
  const Int generation = abs(far_or_near(dice));
  sim.post(OpenPattern{{.cells = cells, .rule = rule, .generation = generation}});
  model.restart({cells.trimmed(), {.edges = Edges::open, .rule = rule}, generation, home});
}

void Game::apply(const Edit& edit, uint64_t stroke, const Board& result) {
  sim.post(Apply{edit, stroke});
  if (model.unsaved_ahead()) ++drops_untold;
  model.edit(result, stroke);
}

void Game::step(int64_t generations) {
  sim.post(Step{generations});
  model.go_to(model.now().generation + generations);
}

void Game::go_to(const Int& generation) {
  sim.post(GoTo{generation});
  model.go_to(generation);
}

std::string Game::save() {
  std::string path = folder / (dice.one_in(2) ? "board.rle" : "board.rle.gz");
  sim.post(SaveFile{path});
  model.save(path);
  may_be_saving = true;
  return path;
}

void Game::select_default() {
  sim.post(SelectEngine{});
  maybe_pinned.clear();
}

void Game::select(const EngineInfo& info, const std::string& name) {
  sim.post(SelectEngine{name.empty() ? info.name : name});
  maybe_pinned.insert(&info);
  if (habits.favour && !dice.one_in(5)) select_default();
}

BoardSpec Game::any_spec() {
  BoardSpec spec = any_board(dice, any_rule(dice));
  const auto refuses = [&](const EngineInfo* info) {
    return obstacle(*info, spec, {}).has_value();
  };
  if (!spec.rule.life_like() || std::ranges::any_of(maybe_pinned, refuses)) select_default();
  return spec;
}

}  // namespace warplife::monkey
