// A check that may find nothing to look at counts a sight when it does, for a test to insist on.
#include "tests/monkey/checks.hpp"

#include <gtest/gtest.h>

#include "core/base/units.hpp"

namespace warplife::monkey {
namespace {

void check_notices(Game& game) {
  for (const Toast& toast : std::exchange(game.sim.toasts, {})) {
    if (toast.text.find("has dropped") != std::string::npos) {
      --game.drops_untold;
    } else if (toast.text.starts_with("Reset took back")) {
      --game.resets_untold;
    } else if (toast.text.ends_with("beyond the edge of the board")) {
      --game.refusals_untold;
    } else if (!toast.text.ends_with("Undo returns them.")) {
      ASSERT_NE(toast.text.find("cannot run"), std::string::npos) << toast.text;
    }
  }
  ASSERT_EQ(game.drops_untold + game.model.unsaved_boards_dropped(), 0);
  ASSERT_EQ(game.resets_untold, 0);
  ASSERT_EQ(game.refusals_untold, 0);
  ASSERT_TRUE(game.sim.questions.empty());
  game.sim.opened.clear();
  game.sim.saved.clear();
}

void check_board(Game& game, const Status& status) {
  const Board& expected = game.model.now();
  ASSERT_EQ(status.generation, expected.generation);
  ASSERT_EQ(status.spec.edges, expected.spec.edges);
  ASSERT_EQ(status.spec.rule, expected.spec.rule);
  if (!game.open()) {
    ASSERT_EQ(format_size(status.spec.size), format_size(expected.spec.size));
  }
  ASSERT_EQ(game.sim.live_cells(), expected.live) << status.engine().info->name;
  ASSERT_EQ(status.extent, (Extent{expected.live.population(), expected.live.frame()}));
  ASSERT_EQ(*status.description, expected.description);
}

void check_selection(Game& game, const Status& status) {
  if (!status.selected) return;
  const Board& board = game.model.now();
  const Bitmap selected = board.live.bitmap(status.selected->area);
  const Bitmap counted = board.spec.rule.marks() ? selected.plane(0) : selected;
  ASSERT_EQ(status.selected->population, counted.live_cells().population);
  if (status.selected->population > 0) ++game.seen["a selection"];
}

void check_view(Game& game, const Status& status) {
  if (status.views.empty()) return;
  ASSERT_TRUE(view_shows(status.views[0], status.view_requests[0].area, game.model.now().live));
  if (status.views[0].image) ++game.seen["a view"];
}

void check_ending(Game& game, const Status& status) {
  const Board& board = game.model.now();
  if (!status.ending || board.spec.edges.grows() || status.ending->period > longest_life) return;
  ASSERT_EQ(evolved(board, board.generation + status.ending->period).live, board.live);
  ++game.seen["an ending"];  // Whether one is noticed depends on the clock, so no test insists.
}

void check_history(const Model& model, const Status& status) {
  ASSERT_LE(status.history.bytes, status.history.budget);
  ASSERT_EQ(status.file.path, model.file());
  std::vector<int64_t> unsaved;
  for (const UnsavedBoard& board : status.unsaved_boards) {
    if (board.boards_back <= model.earlier_boards()) unsaved.push_back(board.boards_back);
  }
  ASSERT_EQ(unsaved, model.unsaved_boards());
}

void check_measurements(Game& game, const Status& status) {
  for (const EngineStatus& row : status.engines) ASSERT_FALSE(row.wrong) << *row.wrong;
  if (!status.race || status.race->results.empty()) return;
  for (const measure::Measurement& result : status.race->results) {
    ASSERT_FALSE(result.mismatch) << result.engine;
  }
  ++game.seen["a race"];
}

}  // namespace

void check(Game& game) {
  const Status status = game.sim.settle();
  ASSERT_NO_FATAL_FAILURE(check_notices(game));
  ASSERT_NO_FATAL_FAILURE(check_board(game, status));
  check_selection(game, status);
  check_view(game, status);
  check_ending(game, status);
  check_history(game.model, status);
  check_measurements(game, status);
  note_engine(game, status);
}

void note_engine(Game& game, const Status& status) {
  const EngineInfo& info = *status.engine().info;
  ++game.seen[info.name];
  const std::optional<EngineMove>& move = status.engine_move;
  if (!move || move->why != EngineMove::Why::faster) return;
  ASSERT_EQ(move->to, info.name);
  ++game.seen["a move from " + move->from];
  ++game.seen["a move to " + move->to];
}

}  // namespace warplife::monkey
