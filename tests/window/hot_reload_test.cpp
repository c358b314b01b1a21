// Saving a kernel while the window runs it.
#include <gmock/gmock.h>

#include "app/user_kernels/files.hpp"
#include "core/base/atomic_file.hpp"
#include "gpu/gpu.hpp"
#include "tests/support/oracle.hpp"
#include "tests/window/user.hpp"

namespace warplife {
namespace {

class HotReload : public AtWindow {
 protected:
  void SetUp() override {
    if (const auto reason = gpu::user_kernels_unavailable()) GTEST_SKIP() << *reason;
    AtWindow::SetUp();
  }
};

void save(const User& user, std::string_view text) {
  write_atomically(user.home() / "mine.cu", text);
}

std::string_view example(const std::string& name) {
  return embedded_file(example_kernels(), "assets/kernels/" + name);
}

TEST_F(HotReload, EachSaveIsCheckedAndTimedAgainstTheLast) {
  User user;
  save(user, example("starter.cu"));
  user.launch({"--size", "1024", "--paused", "--kernel", "mine.cu"});
  user.await("Version 1 of mine.cu takes");

  save(user, example("exercises/3_strips.cu"));
  user.await("mine.cu: on a 150x45 test board with torus edges");

  save(user, "\noops\n");
  user.await("mine.cu(2)");

  save(user, example("exercises/3_strips_solved.cu"));
  user.await("Version 3 of mine.cu takes");
  user.await(" as version 1");
}

TEST_F(HotReload, TheRunningEngineTakesTheNewKernelAndKeepsTheBoard) {
  User user;
  save(user,
       "__global__ void step(Life life) {\n"
       "  life.set(life.x(), life.y(), life.alive(life.x(), life.y()));\n}");
  user.launch_empty({"--kernel", "mine.cu", "--engine", "mine.cu"});
  user.await("Loaded mine.cu");
  user.keys(
      {"ctrl+shift+k"});  // A kernel that only copies is wrong, which opens a panel over the board.
  user.drag({{-3, 0}, {3, 0}});
  const Bitmap line = user.cells();
  ASSERT_EQ(line.live_cells().population, 7);
  user.keys({"space"});
  EXPECT_EQ(user.cells(), line);

  save(user, example("exercises/4_generations_solved.cu"));
  user.await("Loaded mine.cu");
  user.keys({"space", "space"});
  EXPECT_EQ(user.cells(), oracle(line, Edges::dead, Rule(), 2));

  save(user, "oops");
  user.await("mine.cu(1)");
  user.keys({"space"});
  EXPECT_EQ(user.cells(), oracle(line, Edges::dead, Rule(), 3));
}

}  // namespace
}  // namespace warplife
