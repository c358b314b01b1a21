// Identifying and pointing, on a real simulation and real jobs.
#include <gmock/gmock.h>

#include <thread>

#include "app/panels/panels.hpp"
#include "app/window/identifier.hpp"
#include "core/objects/wording.hpp"
#include "tests/session/at_keys.hpp"

namespace warplife {
namespace {

using testing::ElementsAre;

class Identifies : public AtKeys {
 protected:
  Identifies() {
    session.panels = make_panels();
    session.actions = make_actions(session.panels);
  }

  void serve() {
    do {
      identifier.serve(session, /*caught_up=*/true);
      frame();
      std::this_thread::yield();
    } while (identifier.busy() || (question() && !question()->identity));
  }

  const std::shared_ptr<Identification>& question() const { return session.identifying->current; }

  std::string answer() {
    press("?");
    serve();
    return objects::summary(*question()->identity);
  }

  size_t row_of(std::string_view name) const {
    const auto& rows = question()->identity->objects;
    return std::ranges::find(rows, name,
                             [](const objects::Tally& row) { return label(row.object); }) -
           rows.begin();
  }

  std::vector<Box> lit() const { return lit_objects(session, session.navigation.camera()); }

  std::string pointed_at(const Place& cell) {
    session.pointer = cell;
    serve();
    const auto& pointed = session.identifying->pointed;
    return pointed ? label(pointed->object) : "";
  }

  const Cells block{picture("oo/oo")};
  const Cells b_heptomino{picture("o.oo/ooo./.o..")};
  Identifier identifier{[] {}};
};

TEST_F(Identifies, TheSelectionAloneOrElseTheBoard) {
  EXPECT_EQ(answer(), "Unknown");
  EXPECT_EQ(question()->identity->limit, objects::Limit::width);
  session.editor.selection = glider.frame().moved(far);
  EXPECT_EQ(answer(), "Spaceship, c/4 diagonal, period 4");
  EXPECT_TRUE(find_panel(session, identify_title).open);
}

TEST_F(Identifies, ABoardWithItsEdgesAndFromItsGeneration) {
  session.post(command::OpenPattern{{.cells = glider, .grid = Grid{{20, 20}, Edges::torus}}});
  settle();
  EXPECT_EQ(answer(), "Oscillator, period 80");
  choose_objects(session, row_of("Glider"));
  go_to("1060");
  ASSERT_EQ(lit().size(), 1);
  EXPECT_TRUE(lit()[0].contains(session.status->extent.bounds));

  open(b_heptomino);
  go_to("100");
  EXPECT_EQ(answer(), "Settles at generation 148");
}

TEST_F(Identifies, ARowGoesToItsObjectsAndFollowsShipsUntilAnEdit) {
  open(b_heptomino.moved(far));
  answer();
  question()->hovered = row_of("Block");
  EXPECT_THAT(lit(), ElementsAre());
  question()->hovered.reset();

  choose_objects(session, row_of("Block"));
  settle();
  EXPECT_EQ(session.status->generation, 148);
  press("F");
  ASSERT_EQ(lit().size(), 3);
  for (const Box& box : lit()) EXPECT_EQ(sim.read(box), block.bitmap());

  choose_objects(session, row_of("Glider"));
  go_to("301");
  press("F");
  ASSERT_EQ(lit().size(), 2);
  for (const Box& box : lit()) EXPECT_EQ(sim.cells(box).population(), 5);

  session.post(command::Apply{InvertArea{{0, 0, 1, 1}}});
  serve();
  EXPECT_THAT(lit(), ElementsAre());
}

TEST_F(Identifies, AReplayedEditPutsTheLightsOutAndAnUndoneOneDoesNot) {
  for (const bool undone : {false, true}) {
    open(b_heptomino);
    go_to("50");
    session.post(command::Apply{InvertArea{{-5, -5, 10, 10}}});
    settle();
    if (undone) press("Ctrl+Z");
    go_to("10");
    answer();
    EXPECT_TRUE(is_of_this_board(session, *question()));
    choose_objects(session, row_of("Block"));
    settle();
    EXPECT_EQ(session.status->generation, 148);
    EXPECT_EQ(is_of_this_board(session, *question()), undone);
    EXPECT_EQ(lit().size(), undone ? 3 : 0);
  }
}

TEST_F(Identifies, ARowBringsAllOfItsObjectsIntoView) {
  open(b_heptomino);
  go_to("5000");
  answer();
  for (const auto& [name, count] : {std::pair{"Block", 3}, {"Glider", 2}}) {
    choose_objects(session, row_of(name));
    settle();
    EXPECT_EQ(lit().size(), count) << name;
  }
}

TEST_F(Identifies, ALoopIsOnePeriodAndFollowsOnlyAShip) {
  const auto filming = [&] {
    record_loop(session);
    std::exchange(session.file_request, {})->reply(session, "loop.gif");
    return *std::exchange(session.filming, {});
  };
  open(glider.blended(Cells(picture("ooo"), {20, 0}), Blend::add));
  answer();
  EXPECT_FALSE(has_loop(*question()));
  choose_objects(session, row_of("Glider"));
  ASSERT_TRUE(has_loop(*question()));
  const Filming ship = filming();
  EXPECT_EQ(ship.options.generations, 4);
  EXPECT_TRUE(ship.options.follow);
  EXPECT_EQ(ship.pattern.cells.population(), 5);
  choose_objects(session, row_of("Blinker"));
  EXPECT_FALSE(filming().options.follow);
}

TEST_F(Identifies, ANewQuestionReplacesOneUnderWay) {
  session.post(command::OpenPattern{{.cells = b_heptomino, .rule = Rule(LifeLike{0b100, 0})}});
  press("?");
  identifier.serve(session, /*caught_up=*/true);
  ASSERT_TRUE(identifier.busy());
  open(block);
  EXPECT_EQ(answer(), "Still life");
}

TEST_F(Identifies, AQuestionWhoseCellsNeverComeIsDropped) {
  press_key(session, "?", /*repeated=*/false);
  session.commands.clear();
  identifier.serve(session, /*caught_up=*/false);
  EXPECT_TRUE(question());
  identifier.serve(session, /*caught_up=*/true);
  EXPECT_FALSE(question());
}

TEST_F(Identifies, ThePointersObjectAsTheBoardChanges) {
  open(block.blended(glider.moved({10, 0}), Blend::add));
  EXPECT_EQ(pointed_at({1, 1}), "Block");
  EXPECT_EQ(pointed_at({6, 1}), "");
  EXPECT_EQ(pointed_at({11, 1}), "Glider");
  go_to("40");
  EXPECT_EQ(pointed_at({11, 1}), "");

  EXPECT_EQ(pointed_at({1, 1}), "Block");
  session.post(command::Apply{InvertArea{{2, 0, 1, 1}}});
  serve();
  EXPECT_EQ(pointed_at({1, 1}), "");
  press("Ctrl+Z");
  EXPECT_EQ(pointed_at({0, 0}), "Block");
  press("O");
  EXPECT_EQ(pointed_at({0, 0}), "");
}

}  // namespace
}  // namespace warplife
