// A recording that is still under way when the window closes.
#include <gmock/gmock.h>

#include <filesystem>

#include "tests/window/user.hpp"

namespace warplife {
namespace {

TEST_F(AtWindow, FailsIfTheRecordingCannotBeWrittenOnQuitting) {
  User user;
  std::filesystem::create_directory(user.home() / "gone");
  user.launch_empty();
  user.choose_file("g", "gone/film.gif");
  user.await("Recorded frame 1");
  std::filesystem::remove(user.home() / "gone");
  user.keys({"ctrl+q"});
  const Finished finished = user.program().wait();
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, testing::HasSubstr("cannot write gone/film.gif"));
}

}  // namespace
}  // namespace warplife
