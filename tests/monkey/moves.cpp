#include "tests/monkey/moves.hpp"

#include <gtest/gtest.h>
#include <sys/stat.h>

#include <fstream>

#include "cpu/hashlife/upkeep.hpp"
#include "tests/monkey/boards.hpp"
#include "tests/monkey/checks.hpp"

namespace warplife::monkey {
namespace {

using namespace command;

constexpr int64_t most_live_cells = 200 * 200;

Describe any_text(Dice& dice) {
  const std::string words = "100% #" + std::to_string(dice.between(0, 999));
  if (dice.one_in(3)) return {.name = words};
  if (dice.one_in(2)) return {.author = words};
  return {.comments = std::vector<std::string>{words, "", "o!"}};
}

void describe(Game& game) {
  const Describe text = any_text(game.dice);
  game.sim.post(text);
  const Description& old = game.model.now().description;
  game.model.describe({text.name.value_or(old.name), text.author.value_or(old.author),
                       text.comments.value_or(old.comments)});
}

void edit(Game& game) {
  if (game.dice.one_in(8)) return describe(game);
  const uint64_t stroke = game.dice.one_in(3) ? ++game.strokes : 0;
  for (int64_t left = stroke != 0 ? 3 : 1; left > 0; --left) {
    const Place home = game.model.now().home;
    const BoardSpec spec = game.model.now().spec;
    Edit edit = game.dice.edit(home, spec.rule);
    if (game.dice.one_in(25) || (std::holds_alternative<TurnBoard>(edit) && spec.edges.joined())) {
      edit = Paint{{Cells(picture("ooo"), home + Place{game.dice.between(-400, 400), 0})}};
    }
    if (throws_cells_off(game.model.now(), edit)) {
      game.sim.post(Apply{edit, stroke});
      ++game.refusals_untold;
    } else {
      game.apply(edit, stroke, edited(game.model.now(), edit));
    }
    if (left > 1 && game.dice.one_in(2)) game.step(1);
  }
}

// One stroke that changes nothing, so the model need not hold what lies in between.
void carry_far_and_back(Game& game) {
  if (!game.open()) return;
  game.select_default();
  const Box area = Box(game.dice.area()).moved(game.model.now().home);
  const Place by{power_of_two(static_cast<int>(game.dice.between(40, limit_exponent - 2))) + 1, 3};
  ++game.strokes;
  for (const MoveArea& move : {MoveArea{area, by}, MoveArea{area.moved(by), -by}}) {
    game.apply(move, game.strokes, Board(game.model.now()));
  }
}

// Further than the oracle could follow. What hashlife keeps of that serves it on the way back.
void look_far_ahead(Game& game) {
  const Int generation = game.model.now().generation;
  game.select(find_engine(game.table, "hashlife"));
  game.sim.post(Step{game.dice.between(100, 300)});
  game.sim.post(Step{-game.dice.between(1, 99)});
  game.go_to(generation);
}

// Enough chaos to fill its store, and to keep several threads busy.
void crowd_hashlife(Game& game) {
  const uint64_t collections = cpu::hashlife::collections_so_far();
  const SoupBoard board{{{256, 256}, game.dice.one_in(2) ? Edges::open : Edges::torus},
                        {.density = 0.4, .seed = static_cast<uint64_t>(game.dice.between(1, 999))}};
  game.start(board);
  game.select(find_engine(game.table, "hashlife"));
  game.sim.post(SetEngineOptions{any_options(game.dice)});
  for (int steps = 0; steps < 30; ++steps) {
    if (game.dice.one_in(10)) edit(game);
    game.step(game.dice.between(1, 5));
  }
  game.step(-1);
  check(game);
  if (cpu::hashlife::collections_so_far() > collections) ++game.seen["a collection"];
}

void travel(Game& game) {
  if (game.dice.one_in(10)) {
    game.sim.post(Reset{});
    if (game.model.reset()) ++game.resets_untold;
    return;
  }
  if (!game.dice.one_in(4)) return game.step(game.dice.one_in(12) ? 67 : game.dice.between(-3, 12));
  const Int first = game.model.first_generation();
  Int generation;
  for (int dragged = 0; dragged < 3; ++dragged) {
    generation = first + game.dice.between(-2, to_int64(game.model.now().generation - first) + 20);
    game.sim.post(GoTo{generation});
  }
  game.model.go_to(generation);
}

void undo_or_redo(Game& game) {
  const bool undoing = !game.dice.one_in(3);
  for (int64_t left = game.dice.between(1, 3); left > 0; --left) {
    if (!undoing) {
      game.sim.post(Redo{});
      game.model.redo();
    } else if (game.model.can_undo()) {
      game.sim.post(Undo{});
      game.model.undo();
    }
  }
}

bool answer_at_random(Game& game) {
  const bool yes = game.dice.one_in(2);
  game.sim.settle();
  game.sim.post(Answer{std::exchange(game.sim.questions, {}).at(0).id, yes});
  return yes;
}

void reshape(Game& game) {
  BoardSpec spec = game.any_spec();
  const BoardSpec& old = game.model.now().spec;
  if (const BoardSpec other_rule{old.size, old.edges, spec.rule};
      game.dice.one_in(2) && allowed(other_rule)) {
    spec = other_rule;
    if (!spec.edges.native()) game.select_default();
  }
  game.sim.post(Reshape{spec.size, spec.edges, spec.rule});
  if (spec.edges == Edges::open) spec.size = old.size;
  if (spec == old || (game.model.unsaved_ahead() && !answer_at_random(game))) return;
  game.model.change(reshaped(game.model.now(), spec));
}

// Opens a copy of the board through a pipe, and works on the old one while that stalls.
void open_slowly(Game& game) {
  const Board copy = game.model.now();
  const std::string saved = game.save();
  game.sim.settle();
  const std::string bytes = contents_of(saved);
  const std::string pipe = game.folder / "pipe";
  std::filesystem::remove(pipe);
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  game.sim.post(OpenFile{pipe});
  if (game.dice.one_in(2)) edit(game);
  if (game.dice.one_in(2)) travel(game);
  if (game.dice.one_in(4)) undo_or_redo(game);
  if (game.dice.one_in(2)) game.save();
  game.select_default();
  std::ofstream(pipe) << bytes;
  game.sim.settle();
  game.model.restart(copy, pipe);
}

void restart(Game& game) {
  const Board now = game.model.now();
  const int64_t kind = game.dice.between(0, 6);
  if (kind == 0) {
    game.sim.post(Clear{});
    game.model.restart({.spec = now.spec});
  } else if (kind == 1 && !game.open()) {
    const Soup soup = game.dice.soup();
    game.sim.post(RandomFill{soup});
    game.model.restart(board_of({now.spec, soup}));
  } else if (kind == 6 &&
             (game.open() || std::min(now.spec.size.width, now.spec.size.height) >= 2)) {
    const auto side = [&](int64_t most) {
      return game.dice.between(2, game.open() ? longest_side : most);
    };
    const Size size{side(now.spec.size.width), side(now.spec.size.height)};
    const RandomFill fill{game.dice.soup(), size,
                          static_cast<Symmetry>(game.dice.between(0, symmetry_names.size() - 1))};
    game.sim.post(fill);
    const Bitmap cells = symmetric_soup(size, fill.soup, fill.symmetry);
    game.model.restart({Cells(cells, centred(cells.size()).corner()).trimmed(), now.spec});
  } else if (kind == 2) {
    const std::string path = game.save();
    game.sim(OpenFile{path});
    game.model.restart(now, path);
  } else if (kind == 4) {
    open_slowly(game);
  } else if (kind == 3) {
    game.start_anywhere(game.any_spec().rule);
  } else {
    game.start({game.any_spec(), game.dice.soup()});
  }
}

// Mostly one that runs the board's rule.
const EngineInfo& any_engine(Game& game) {
  while (true) {
    const EngineInfo& info = game.dice.pick(game.table);
    if (info.rules.runs(game.model.now().spec.rule) || game.dice.one_in(10)) return info;
  }
}

// It rewinds at once, so that the model need not follow all the way.
void tempt_auto(Game& game) {
  const Int generation = game.model.now().generation;
  game.select_default();
  const std::string& favourite = any_engine(game).name;
  const int64_t stride = game.dice.between(10, 30);
  game.habits.favour(favourite);
  for (int steps = 0; steps < 8; ++steps) {
    note_engine(game, game.sim(Step{stride}));
    if (game.sim.status().engine().info->name == favourite) break;
  }
  game.go_to(generation + 7);
}

void change_engine(Game& game) {
  const EngineInfo& row = any_engine(game);
  EngineInfo info = row;
  if (game.dice.one_in(6)) {
    info.name = "added";
    info.guess.reset();
    game.sim.post(AddEngine{info});
  }
  game.select(row, info.name);
  if (!game.dice.one_in(4)) return;
  EngineOptions options = any_options(game.dice);
  if (!info.block_shapes.empty()) options.block = game.dice.pick(info.block_shapes);
  game.sim.post(SetEngineOptions{options});
}

// How far it gets depends on the clock, so it then goes to a generation that does not.
void run_a_moment(Game& game) {
  const Int generation = game.sim.settle().generation;
  game.sim.post(command::Run{});
  game.select(any_engine(game));
  game.sim.wait_for([&](const Status& now) { return now.generation > generation + 3; });
  game.go_to(generation + 9);
}

void leave_the_board_alone(Game& game) {
  if (game.habits.measures && game.dice.one_in(3)) {
    game.sim.post(Race{});
  } else if (game.habits.measures && game.dice.one_in(6)) {
    game.sim.settle();
    game.sim.post(Sweep{});
    game.sim.wait_for([](const Status& now) { return now.busy.has_value(); });
    game.sim(Cancel{});
  } else {
    const Box area = Box(game.dice.area()).moved(game.model.now().home);
    game.sim.post(Select{area});
    game.sim.post(SetViews{{{area, static_cast<int>(game.dice.between(0, 4))}}});
  }
}

}  // namespace

void act(Game& game) {
  const Board& board = game.model.now();
  if (board.generation - game.model.first_generation() > longest_life ||
      board.live.frame().cells() > most_live_cells) {
    return restart(game);
  }
  const int64_t roll = game.dice.between(0, 99);
  if (game.dice.one_in(10)) game.save();
  // Whether the edits ahead are unsaved depends on whether a save has ended.
  if ((game.model.rewound() || game.model.has_later_boards()) &&
      std::exchange(game.may_be_saving, false)) {
    game.sim.settle();
  }
  if (game.habits.favour && game.dice.one_in(5)) return tempt_auto(game);
  if (roll < 23) return edit(game);
  if (roll < 25) return carry_far_and_back(game);
  if (roll < 47) return travel(game);
  if (roll < 48) return look_far_ahead(game);
  if (roll < 50) return crowd_hashlife(game);
  if (roll < 66) return undo_or_redo(game);
  if (roll < 72) return reshape(game);
  if (roll < 78) return restart(game);
  if (roll < 90) return change_engine(game);
  if (roll < 93) return run_a_moment(game);
  leave_the_board_alone(game);
}

}  // namespace warplife::monkey
