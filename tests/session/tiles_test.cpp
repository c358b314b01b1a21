// What the keys do on an engine that keeps tiles: neither a dense board nor a tree.
#include <gtest/gtest.h>

#include "app/session/fills.hpp"
#include "app/session/session.hpp"
#include "app/session/zooming.hpp"

namespace warplife {
namespace {

class OnAVastBoard : public testing::Test {
 protected:
  void show(const EngineInfo& engine, const Int& population, bool automatic = true) {
    session.status = std::make_shared<const Status>(
        Status{.spec = {size_of(board)},
               .area = board,
               .soup_size = size_of(board),
               .extent = {population, board},
               .engines = {{std::make_shared<const EngineInfo>(engine)}},
               .automatic = automatic});
    session.layout.board = {0, 0, 900, 600};
    session.navigation.fit(board);
    session.navigation.update(*session.status, session.layout.board, 1, 10);
    session.commands.clear();
    session.prompts.clear();
  }

  const EngineInfo tiles{};
  const EngineInfo tree{.leaps = true};
  const Box board = centred(Size{65536, 65536});
  Session session;
};

TEST_F(OnAVastBoard, OnlyASoupThatGoesIntoATreeIsAskedAbout) {
  const auto asks = [&](const EngineInfo& engine, bool automatic) {
    show(engine, 5, automatic);
    fill_board(session, 1);
    return !session.prompts.empty();
  };
  EXPECT_FALSE(asks(tiles, false));
  EXPECT_FALSE(asks(tree, true));
  EXPECT_TRUE(asks(tree, false));
}

TEST_F(OnAVastBoard, ZoomingSearchesTilesOnlyIfTheyAreFew) {
  show(tiles, board.cells() / 32);
  zoom_to_cells(session);
  EXPECT_TRUE(session.commands.empty());
  show(tiles, 1000);
  zoom_to_cells(session);
  EXPECT_TRUE(std::holds_alternative<command::ReadArea>(session.commands.at(0)));
}

}  // namespace
}  // namespace warplife
