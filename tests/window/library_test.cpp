// The pattern library, by its keys.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include "tests/support/oracle.hpp"
#include "tests/window/user.hpp"

namespace warplife {
namespace {

void browse(User& user) {
  std::filesystem::create_directories(user.home() / "mine/more");
  user.home().write("mine/a.rle", "2o$2o!");
  user.home().write("mine/b.rle", "x = 3, y = 3\nbo$2b?!");
  mkfifo((user.home() / "mine/c.rle").c_str(), 0600);
  user.home().write("mine/more/row.rle", "3o!");
  std::filesystem::create_directory_symlink("..", user.home() / "mine/more/up");
  user.keys({"ctrl+shift+l"});
  user.await("Type the folder's path");
  user.type("mine/");
  user.keys({"Return"});
  user.await("Listed 4 patterns");
  for (const char* refusal :
       {"No preview of b.rle: line 2", "No preview of c.rle: this is a pipe"}) {
    wait_until(refusal, [&] { return user.program().err().find(refusal) != std::string::npos; });
  }
}

void await_title(User& user, const std::string& name) {
  wait_until(name, [&] { return user.title().starts_with(name); });
}

TEST_F(AtWindow, AFolderOnTheCommandLineIsBrowsed) {
  User user;
  std::filesystem::create_directories(user.home() / "mine");
  user.home().write("mine/a.rle", "2o$2o!");
  user.home().write("mine/b.rle", "3o!");
  user.launch({user.home() / "mine", "--size", "32", "--paused"});
  wait_until("the listing",
             [&] { return user.program().err().find("Listed 2 patterns") != std::string::npos; });
}

TEST_F(AtWindow, TheLibrarysSearchTakesTheKeyboardAndGivesItBack) {
  User user;
  user.launch_empty();
  user.keys({"ctrl+l", "b", "e", "e", "h", "i", "v", "e", "Return"});
  user.await("Floating Beehive");
  user.click({-10, 0});
  EXPECT_EQ(user.saved_board().cells.population(), 6);

  user.keys({"ctrl+l", "ctrl+l", "t", "o", "a", "d", "Next"});
  await_title(user, "Toad");
}

TEST_F(AtWindow, ALibraryTabStartsANewSearchAndLeavesTheKeyboardInTheBox) {
  User user;
  user.launch_empty();
  browse(user);
  user.keys({"z", "z", "Return", "Next"});
  user.await("The library lists nothing to open");
  const Rect board = user.layout().board;
  const int64_t top = board.y + std::max<int64_t>(12, (board.height - 760) / 2);
  user.click_pixel({board.width - 300, top + 56});
  user.keys({"t", "o", "a", "d", "Return"});
  user.await("Floating Toad");
}

TEST_F(AtWindow, TheNextPatternInAFolderIsOneKeyAway) {
  User user;
  user.launch_empty();
  browse(user);
  user.keys({"Next"});
  await_title(user, "a.rle");
  user.keys({"Escape", "Next"});
  await_title(user, "row.rle");
  user.keys({"Next"});
  user.await("nothing to open after this");
  user.keys({"Prior"});
  await_title(user, "a.rle");
  EXPECT_EQ(user.saved_board().cells.bitmap(), picture("oo/oo"));
}

TEST_F(AtWindow, TheDesktopsDialogPicksAFolderWhichIsListedAfreshOnOpening) {
  User user;
  const std::filesystem::path folder = user.home() / "mine";
  std::filesystem::create_directory(folder);
  user.launch_empty();
  user.set_dialog_script("case \"$*\" in *directory*) echo '" + folder.string() + "';; esac");
  user.keys({"ctrl+shift+l"});
  user.await("Listed 0 patterns");
  user.home().write("mine/new.rle", "3o!");
  user.keys({"ctrl+l", "ctrl+l"});
  user.await("Listed 1 patterns");
}

TEST_F(AtWindow, BrowsingLosesNoEdit) {
  User user;
  user.launch_empty();
  user.click({0, 0});
  browse(user);
  user.keys({"Next"});
  await_title(user, "a.rle");
  user.keys({"ctrl+q"});
  user.await("An earlier board has edits");
  user.keys({"Escape", "ctrl+z"});
  EXPECT_EQ(user.saved_board().cells.population(), 1);
}

}  // namespace
}  // namespace warplife
