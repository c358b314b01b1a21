// Keys that come faster than the frames, or than the simulation's answers.
#include <GLFW/glfw3.h>
#include <gmock/gmock.h>

#include "app/panels/panels.hpp"
#include "app/session/actions.hpp"
#include "app/window/input.hpp"
#include "app/window/intake.hpp"
#include "cpu/engines.hpp"
#include "tests/support/sample_rules.hpp"

namespace warplife {
namespace {

// A simulation that never answers.
class KeyBurst : public testing::Test {
 protected:
  KeyBurst() {
    Status status{.running = true, .speed = 30};
    for (const EngineInfo& info : for_life(cpu::engines())) {
      status.engines.push_back({std::make_shared<const EngineInfo>(info)});
    }
    session.status = std::make_shared<const Status>(status);
    session.panels = make_panels();
    session.actions = make_actions(session.panels);
  }

  // As GLFW reports it: a sign has no chord, and only a key that types has a character.
  void hit(const std::string& chord, unsigned typed = 0) {
    queue.emplace_back(event::Key{.action = GLFW_PRESS, .chord = chord});
    if (typed != 0) queue.emplace_back(event::Character{typed});
    queue.emplace_back(event::Key{.action = GLFW_RELEASE});
  }

  void frame(bool ready) {
    const auto instant = [this](std::string_view key) { return is_instant(session, key); };
    input.route(session, take_frame_events(queue, {.ready = ready, .instant = instant}), {});
  }

  template <typename Kind>
  int64_t posted() const {
    return std::ranges::count_if(
        session.commands, [](const Command& one) { return std::holds_alternative<Kind>(one); });
  }

  Session session;
  Input input;
  std::deque<Event> queue;
};

TEST_F(KeyBurst, OneFrameTakesThemAllAndEachFollowsFromTheLast) {
  for (int times = 0; times < 3; ++times) {
    hit("", '+');
    hit("L", 'l');
    hit("Enter");
  }
  hit("E", 'e');
  hit("E", 'e');
  frame(/*ready=*/false);

  EXPECT_TRUE(queue.empty());
  EXPECT_EQ(session.speed(), 300);
  EXPECT_FALSE(session.settings.grid);
  EXPECT_FALSE(session.running());
  EXPECT_EQ(posted<command::Pause>(), 2);
  EXPECT_EQ(posted<command::Run>(), 1);
  EXPECT_EQ(std::get<command::SelectEngine>(session.commands.back()).name, "hashlife");
  EXPECT_FALSE(session.asked.more);
}

TEST_F(KeyBurst, AStepPausesSoEnterThenRuns) {
  hit("Space", ' ');
  hit("Enter");
  frame(/*ready=*/false);
  EXPECT_EQ(posted<command::Step>(), 1);
  EXPECT_TRUE(std::holds_alternative<command::Run>(session.commands.back()));
}

TEST_F(KeyBurst, AKeyThatNeedsTheAnswerWaitsAndNoneOvertakesIt) {
  hit("Space", ' ');
  hit("Ctrl+Del");
  hit("Enter");
  frame(/*ready=*/true);
  frame(/*ready=*/false);
  EXPECT_EQ(session.commands.size(), 1);

  frame(/*ready=*/true);
  EXPECT_TRUE(std::holds_alternative<command::Clear>(session.commands.back()));
  EXPECT_TRUE(session.asked.more);
}

TEST_F(KeyBurst, AHeldKeyGoesAtTheSimulationsPace) {
  queue.assign(2, event::Key{.action = GLFW_REPEAT, .chord = "Space", .repeated = true});
  frame(/*ready=*/false);
  EXPECT_EQ(posted<command::Step>(), 0);
  frame(/*ready=*/true);
  EXPECT_EQ(posted<command::Step>(), 1);
}

TEST_F(KeyBurst, AFieldKeepsItsLetters) {
  hit("E", 'e');
  hit("L", 'l');
  const auto any_key = [](std::string_view) { return true; };
  EXPECT_TRUE(
      take_frame_events(queue, {.ready = false, .typing = true, .instant = any_key}).empty());
  EXPECT_EQ(take_frame_events(queue, {.typing = true, .instant = any_key}).size(), 6);
}

TEST_F(KeyBurst, KStartsTheRaceOnOpeningItsPanel) {
  for (const bool open : {true, false}) {
    hit("K", 'k');
    frame(/*ready=*/true);
    EXPECT_EQ(find_panel(session, "Race").open, open);
    EXPECT_EQ(posted<command::Race>(), 1);
  }
}

}  // namespace
}  // namespace warplife
