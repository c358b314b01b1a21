// The keys that choose an engine, on a real simulation.
#include <gmock/gmock.h>

#include "app/session/actions.hpp"
#include "cpu/engines.hpp"
#include "tests/support/driver.hpp"

namespace warplife {
namespace {

// As with a GPU, a dense engine comes after hashlife.
EngineTable interleaved_engines() {
  EngineTable table = cpu::engines();
  table.push_back(find_engine(table, "cpu-array"));
  table.back().name = "last-dense";
  table.back().preference = {};
  return table;
}

class EngineKeys : public testing::Test {
 protected:
  EngineKeys() {
    session.actions = make_actions({});
    session.status = std::make_shared<const Status>(sim.settle());
  }

  // Returns the engine that the board is then on.
  std::string press(const std::string& key) {
    press_key(session, key, /*repeated=*/false);
    for (Command& command : std::exchange(session.commands, {})) sim.post(std::move(command));
    session.status = std::make_shared<const Status>(sim.settle());
    return session.status->engine().info->name;
  }

  bool ticked() const { return find_action(session, "Automatic engine").checked(session); }

  Driver sim{{.engines = interleaved_engines(), .live_timings = false}, SoupBoard{{{64, 64}}}};
  Session session;
};

TEST_F(EngineKeys, NextAndPreviousFollowTheListAndPin) {
  EXPECT_EQ(press("E"), "last-dense");
  EXPECT_FALSE(ticked());
  EXPECT_EQ(press("E"), "hashlife");
  EXPECT_EQ(press("E"), "cpu-array");
  EXPECT_EQ(press("Shift+E"), "hashlife");
}

TEST_F(EngineKeys, AutoIsSwitchedOffAndOnWithTheBoardLeftWhereItIs) {
  EXPECT_TRUE(ticked());
  EXPECT_EQ(press("Ctrl+E"), "cpu-simd");
  EXPECT_FALSE(ticked());
  EXPECT_EQ(press("Shift+E"), "cpu-array");
  EXPECT_EQ(press("Ctrl+E"), "cpu-array");
  EXPECT_TRUE(ticked());
}

}  // namespace
}  // namespace warplife
