// A recording that is under way when the window closes, or whose folder goes.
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

}  // namespace
}  // namespace warplife
