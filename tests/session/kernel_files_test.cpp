// What the window makes of a user's kernel once it is compiled, which needs no GPU.
#include <gmock/gmock.h>

#include "app/user_kernels/trial_messages.hpp"
#include "app/window/kernel_watcher.hpp"
#include "tests/support/oracle.hpp"

namespace warplife {
namespace {

class KernelTimes : public testing::Test {
 protected:
  KernelTimes() { session.kernels.push_back({"folder/mine.cu"}); }

  void load(const std::string& text) { session.kernels.front().versions.push_back({text}); }

  // The engine list has this time for this text. Returns what the user is told.
  std::string list(const std::string& text, LiveTiming timing, Size size = {64, 64}) {
    Status status;
    status.engines.push_back({.info = std::make_shared<EngineInfo>(
                                  EngineInfo{.name = "mine.cu", .sources = {{"", text}}}),
                              .timing = timing,
                              .measurement = std::make_shared<measure::Measurement>(
                                  measure::Measurement{.spec = {size}})});
    session.status = std::make_shared<const Status>(status);
    session.toasts.clear();
    note_kernel_times(session);
    return session.toasts.empty() ? "" : session.toasts.back().toast.text;
  }

  Session session;
};

TEST_F(KernelTimes, EachVersionIsAnnouncedOnceAgainstTheOneBefore) {
  load("a");
  EXPECT_EQ(list("a", {2}), "Version 1 of mine.cu takes 2.00 ms a generation");
  EXPECT_EQ(list("a", {3}), "");
  load("b");
  EXPECT_EQ(list("a", {4}), "");
  EXPECT_EQ(list("b", {.ms_per_generation = 9, .stale = true}), "");
  EXPECT_EQ(list("b", {1.2}),
            "Version 2 of mine.cu takes 1.20 ms a generation: 2.50× as fast as version 1");
  load("never timed");
  load("c");
  EXPECT_THAT(list("c", {2.4}), testing::EndsWith(": 2.00× as slow as version 2"));
  load("d");
  EXPECT_THAT(list("d", {2.42}), testing::EndsWith(": as fast as version 4"));
}

TEST_F(KernelTimes, TimesOfDifferentBoardsAreNotCompared) {
  load("a");
  list("a", {2});
  load("b");
  EXPECT_THAT(list("b", {1}, {32, 32}), testing::EndsWith(": version 1 had another board"));
}

TEST(TrialMessages, ARequestArrivesWholeOrNotAtAll) {
  const TrialRequest sent{{{std::string("co\0de", 5), "step"}, {{16, 7}, {64, 3}, {2, 1}, 10, 1}},
                          {{9, 8}, Edges::clamp, Rule(LifeLike{8, 6})}};
  const std::string message = to_message(sent);
  const TrialRequest got = trial_request_in(message).value();
  EXPECT_EQ(got.board, sent.board);
  EXPECT_EQ(got.kernel.shape, sent.kernel.shape);
  EXPECT_EQ(got.kernel.binary.code, sent.kernel.binary.code);
  EXPECT_EQ(got.kernel.binary.symbol, "step");
  for (size_t length = 0; length < message.size(); ++length) {
    EXPECT_FALSE(trial_request_in(message.substr(0, length))) << length;
  }
}

TEST(TrialMessages, AnAnswerArrivesWholeOrNotAtAll) {
  const measure::Flaw flaw{{{99, 8}, Edges::dead}, 4, 2, {5, 6}, {3, 6, 3, 1}, picture("o.o"),
                           picture("o..")};
  const std::string message = to_message(TrialAnswer{.flaw = flaw});
  const measure::Flaw got = trial_answer_in(message).value().flaw.value();
  EXPECT_EQ(describe(got), describe(flaw));
  EXPECT_EQ(got.shown, flaw.shown);
  EXPECT_EQ(got.expected, flaw.expected);
  EXPECT_EQ(got.actual, flaw.actual);
  for (size_t length = 0; length < message.size(); ++length) {
    EXPECT_FALSE(trial_answer_in(message.substr(0, length))) << length;
  }
  EXPECT_EQ(trial_answer_in(to_message(TrialAnswer{"it broke"})).value().failure, "it broke");
}

}  // namespace
}  // namespace warplife
