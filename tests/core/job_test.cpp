#include "core/base/job.hpp"

#include <gtest/gtest.h>

#include <future>

namespace warplife {
namespace {

TEST(Job, OneThatWasAbandonedIsAliveUntilItsWorkEnds) {
  std::promise<void> release;
  std::optional<Job<int>> job;
  job.emplace([] {},
              [stuck = release.get_future()](const std::stop_token& /*stop*/) {
                stuck.wait();
                return 0;
              });
  abandon(job);
  EXPECT_EQ(jobs_alive, 1);
  release.set_value();
  while (jobs_alive > 0) std::this_thread::yield();
}

TEST(Job, OneThatWasFinishedIsGone) {
  std::optional<Job<int>> job;
  job.emplace([] {}, [](const std::stop_token& /*stop*/) { return 7; });
  EXPECT_EQ(finish(job), 7);
  EXPECT_EQ(jobs_alive, 0);
}

}  // namespace
}  // namespace warplife
