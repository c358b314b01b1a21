// The Search panel, and the notice of a board's end.
#include <gmock/gmock.h>

#include "app/panels/side_plan.hpp"
#include "core/objects/identify.hpp"
#include "core/search/census_json.hpp"
#include "tests/support/oracle.hpp"
#include "tests/window/user.hpp"

namespace warplife {
namespace {

// Its controls, from the panel's top left corner, or with a negative y from its bottom left.
constexpr Point prefix_field{170, 57};
constexpr Point run_button{69, 121};
constexpr Point reset_button{188, 121};
constexpr Point save_button{306, 121};
constexpr Point first_card{74, 230};
constexpr Point soup_button{59, -27};
constexpr Point seed_button{247, -27};

void click(User& user, Point control) {
  const Rect board = user.layout().board;
  const int64_t margin = std::max<int64_t>(12, (board.height - 760) / 2);
  const int64_t edge = control.y < 0 ? board.bottom() - margin : board.y + margin;
  user.click_pixel(Point{board.width - 392, edge} + control);
}

void start_search(User& user) {
  user.keys({"ctrl+f"});
  click(user, prefix_field);
  user.type("test_");
  user.keys({"Return"});
  click(user, run_button);
}

search::Census saved_census(User& user, const std::string& name) {
  click(user, save_button);
  user.await("Type the file's path");
  user.type((user.home() / name).string());
  user.keys({"Return"});
  user.await("Saved");
  return search::load_census(user.home() / name).value();
}

TEST_F(AtWindow, ASearchsRarestFindOpensWithNoEditLost) {
  User user;
  user.launch_empty();
  user.click({-10, 0});
  start_search(user);
  user.await("Search has results");
  click(user, run_button);
  user.await("Search paused");
  const search::Census census = saved_census(user, "found.json");
  EXPECT_EQ(census.recipe.prefix, "test_");
  const search::Find rarest = search::commonest_first(census).back();
  const uint64_t soup = rarest.sightings.soups.front();

  click(user, first_card);
  user.await("Opening");
  click(user, seed_button);
  user.await("Copied soup:" + census.recipe.seed(soup));
  EXPECT_EQ(objects::identify(user.saved_board()).apgcode, rarest.apgcode);
  user.keys({"ctrl+q"});
  user.await("An earlier board has edits");
  user.keys({"Escape"});

  user.keys({"ctrl+z", "ctrl+q"});
  user.await("has edits that are not in any file");
  user.keys({"Right", "Return"});
  EXPECT_EQ(user.program().wait().status, 0);
}

TEST_F(AtWindow, QuittingAsksAboutASearchEvenWithItsPanelClosed) {
  User user;
  user.launch_empty();
  start_search(user);
  user.await("Search has results");
  user.keys({"ctrl+f", "ctrl+q"});
  user.await("are in no file");
  user.keys({"Escape"});
  user.keys({"ctrl+q"});
  user.await("are in no file");
  user.keys({"Return"});
  user.await("Type the file's path");
  user.type((user.home() / "last.json").string());
  user.keys({"Return"});
  EXPECT_EQ(user.program().wait().status, 0);
  EXPECT_GT(search::load_census(user.home() / "last.json").value().soups, 0);
}

TEST_F(AtWindow, ASearchOpensTheSoupOfAFindAndAsksBeforeAReset) {
  User user;
  user.launch_empty();
  start_search(user);
  user.await("Search has results");
  click(user, first_card);
  click(user, soup_button);
  user.await("Opening Soup test_");
  EXPECT_GT(user.saved_board().cells.population(), 90);
  click(user, reset_button);
  user.await("are in no file");
}

TEST_F(AtWindow, ARuleThatExplodesPausesTheSearchWithTheReason) {
  User user;
  user.launch_empty({"--rule", "B2/S"});
  start_search(user);
  user.await("B2/S explodes");
  EXPECT_GT(saved_census(user, "found.json").unsettled.count, 0);
}

TEST_F(AtWindow, TheSidePanelTellsOfTheEndAndAClickGoesThere) {
  User user;
  user.launch({user.home().write("r.rle", "b2o$2o$bo!"), "--paused"}, {"CUDA_VISIBLE_DEVICES=-1"});
  user.keys({"ctrl+g"});
  user.await("Forward as far as you like");
  user.type("5000");
  user.keys({"Return"});
  user.await("Period 2, but for ships, since generation 1,103");
  namespace height = panels::side_height;
  const float graph = panels::plan_side(user.layout().sidebar.height, 3, 2).graph;
  const float bottom = height::margin + height::rule + height::figures + graph;
  user.click_pixel(user.layout().sidebar.corner() + Point{180, std::lround(bottom) - 10});
  EXPECT_EQ(user.saved_board().generation, 1103);
}

}  // namespace
}  // namespace warplife
