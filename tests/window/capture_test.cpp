// Recording from the window, also when that closes or the folder goes.
#include <gmock/gmock.h>

#include <filesystem>

#include "tests/window/user.hpp"

namespace warplife {
namespace {

using testing::StartsWith;

void record_into_a_folder_that_goes(User& user) {
  std::filesystem::create_directory(user.home() / "gone");
  user.launch_empty();
  user.choose_file("g", "gone/film.gif");
  user.await("Recorded frame 1");
  std::filesystem::remove(user.home() / "gone");
}

TEST_F(AtWindow, WritesTheRecordingOnQuitting) {
  User user;
  user.launch_empty();
  user.choose_file("g", "film.gif");
  user.await("Recorded frame 1");
  user.keys({"ctrl+q"});
  EXPECT_EQ(user.program().wait().status, 0);
  EXPECT_THAT(contents_of(user.home() / "film.gif"), StartsWith("GIF89a"));
}

TEST_F(AtWindow, KeepsARecordingThatCannotBeWrittenThroughACancelledDialog) {
  User user;
  record_into_a_folder_that_goes(user);
  user.keys({"ctrl+shift+g"});
  user.await("The recording was not saved");
  user.keys({"Return"});
  user.await("Type the file's path");
  user.keys({"Escape"});
  user.await("The recording was not saved");
  user.choose_file("Return", "kept");
  user.await("Saved kept.gif");
  EXPECT_THAT(contents_of(user.home() / "kept.gif"), StartsWith("GIF89a"));
}

TEST_F(AtWindow, QuitsOnceARecordingThatCouldNotBeWrittenIsSavedElsewhere) {
  User user;
  record_into_a_folder_that_goes(user);
  user.keys({"ctrl+q"});
  user.await("The recording was not saved");
  user.choose_file("Return", "kept.gif");
  EXPECT_EQ(user.program().wait().status, 0);
  EXPECT_THAT(contents_of(user.home() / "kept.gif"), StartsWith("GIF89a"));
}

TEST_F(AtWindow, FailsIfTheRecordingIsDiscardedOnQuitting) {
  User user;
  record_into_a_folder_that_goes(user);
  user.keys({"ctrl+q"});
  user.await("The recording was not saved");
  user.keys({"Right", "Return"});
  const Finished finished = user.program().wait();
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, testing::HasSubstr("cannot write gone/film.gif"));
}

void ask_to_record(User& user, const std::string& generations, const std::string& name) {
  user.keys({"shift+r"});
  user.type(generations);
  user.choose_file("Return", name);
  user.await("Recording to " + name);
}

TEST_F(AtWindow, RecordsGenerationsAsTheCommandDoes) {
  User user;
  const std::string glider = user.home().write("glider.rle", "bo$2bo$3o!");
  ASSERT_EQ(
      Process(user.command({"record", glider, "--generations", "12", "--output", "typed.gif"}))
          .wait()
          .status,
      0);
  user.launch({glider, "--paused"});
  ask_to_record(user, "12", "film.gif");
  user.await("Saved film.gif: 12 frames");
  EXPECT_TRUE(contents_of(user.home() / "film.gif") == contents_of(user.home() / "typed.gif"));
  EXPECT_EQ(user.saved_board().generation, 0);
}

TEST_F(AtWindow, ARefusedFieldKeepsTheKeyboard) {
  User user;
  user.launch({user.home().write("glider.rle", "bo$2bo$3o!"), "--paused"});
  user.keys({"shift+r", "a", "b", "c", "Return", "1", "2"});
  user.choose_file("Return", "film.gif");
  user.await("Saved film.gif: 12 frames");
}

TEST_F(AtWindow, ACancelledRecordingWritesNothing) {
  User user;
  user.launch({"xq4_153", "--paused"});
  ask_to_record(user, "8000", "film.gif");
  user.keys({"Escape"});
  user.await("The recording was cancelled");
  EXPECT_FALSE(std::filesystem::exists(user.home() / "film.gif"));
}

TEST_F(AtWindow, QuittingWaitsForARecordingOfGenerations) {
  User user;
  user.launch({"xq4_153", "--paused"});
  ask_to_record(user, "200", "film.gif");
  user.keys({"ctrl+q"});
  const Finished finished = user.program().wait();
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.err, testing::HasSubstr("Saved film.gif: 200 frames"));
}

}  // namespace
}  // namespace warplife
