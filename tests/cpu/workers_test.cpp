#include "cpu/workers.hpp"

#include <gmock/gmock.h>
#include <pthread.h>

#include "core/base/error.hpp"

namespace warplife::cpu {
namespace {

TEST(Shares, KeepAThreadToItsOwnRunThenTakeFromTheEndOfTheLongest) {
  Shares shares(3);
  shares.deal(10);
  std::vector<int64_t> taken;
  for (const int thread : {1, 0, 1, 1, 1, 2, 2, 1, 0, 0}) taken.push_back(shares.take(thread));
  EXPECT_EQ(taken, (std::vector<int64_t>{3, 0, 4, 5, 9, 6, 7, 2, 1, 8}));
}

TEST(Workers, RunEachTaskOnceAndPassOnAFailure) {
  Workers workers(4);
  const auto fail = [](int64_t task) {
    if (task == 5) throw Error("no");
  };
  EXPECT_THROW(workers.run(9, fail), Error);
  for (int count = 0; count < 100; ++count) {
    std::vector<int> runs(count);
    workers.run(count, [&](int64_t task) { ++runs[task]; });
    EXPECT_EQ(runs, std::vector<int>(count, 1));
  }
}

TEST(Workers, SayHowManyThreadsThereIsRoomFor) {
  pthread_attr_t usual;
  pthread_attr_t impossible;
  pthread_getattr_default_np(&usual);
  pthread_attr_init(&impossible);
  pthread_attr_setstacksize(&impossible, size_t{1} << 60);
  ASSERT_EQ(pthread_setattr_default_np(&impossible), 0);
  EXPECT_THAT([] { const Workers workers(4); },
              testing::ThrowsMessage<OutOfMemory>(testing::HasSubstr("room for 1 of 4 threads")));
  pthread_setattr_default_np(&usual);
}

}  // namespace
}  // namespace warplife::cpu
