#include "app/user_kernels/trial.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

#include "app/user_kernels/trial_messages.hpp"
#include "core/base/error.hpp"

namespace warplife {
namespace {

std::optional<measure::Flaw> exercise(const gpu::UserKernel& kernel, BoardSpec board) {
  alarm(trial_seconds);
  const EngineInfo info = gpu::user_engine(kernel);
  if (!board.rule.life_like()) board.rule = Rule();
  board.edges = board.edges.joined() ? Edges::torus : board.edges.closed();

  // A wrong kernel is loaded all the same, so it must get through every board without a fault.
  std::optional<measure::Flaw> first;
  for (const BoardSpec& test : measure::test_boards(kernel.shape, board)) {
    std::optional<measure::Flaw> flaw = measure::find_flaw(info, test);
    if (!first) first = std::move(flaw);
    alarm(trial_seconds);
  }

  if (obstacle(info, board)) board.size = {4096, 4096};
  const std::unique_ptr<Engine> engine = make_engine(info, board);
  engine->fill(whole(board.size), {});
  engine->advance(kernel.shape.generations + 1, {});
  return first;
}

}  // namespace

// There is no answer if the alarm ends the child.
void serve_trial() {
  gpu::info();
  const std::optional<TrialRequest> request = trial_request_in(receive_all(STDIN_FILENO));
  if (!request) return;  // The parent ended without a kernel to try.

  std::signal(SIGALRM, SIG_DFL);
  TrialAnswer answer;
  try {
    answer.flaw = exercise(request->kernel, request->board);
  } catch (const Error& error) {
    answer.failure = error.what();
  }
  send_all(STDOUT_FILENO, to_message(answer));
}

Trial::Trial() : child_({"/proc/self/exe", std::string(trial_argument)}) {}

std::optional<measure::Flaw> Trial::run(const gpu::UserKernel& kernel, const BoardSpec& board) {
  used_ = true;
  const bool sent = send_all(child_.socket(), to_message(TrialRequest{kernel, board}));
  if (const auto answer = trial_answer_in(sent ? receive_all(child_.socket()) : "")) {
    if (!answer->failure.empty()) throw Error("it failed its trial run: " + answer->failure);
    return answer->flaw;
  }
  if (child_.wait() == -SIGALRM) {
    throw Error(fmt::format("its trial run was stopped after {} seconds", trial_seconds));
  }
  throw Error("its trial run crashed");
}

}  // namespace warplife
