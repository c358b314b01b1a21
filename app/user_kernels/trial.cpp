#include "app/user_kernels/trial.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "core/base/error.hpp"

namespace warplife {
namespace {

constexpr std::string_view passed = "passed";

void exercise(const gpu::KernelBinary& binary, BoardSpec board) {
  EngineInfo info = gpu::user_engine(binary);
  const auto run_on = [&](const BoardSpec& spec) {
    const std::unique_ptr<Engine> engine = make_engine(info, spec);
    engine->fill(whole(spec.size), {});
    engine->advance(2, {});
  };
  if (!board.rule.life_like()) board.rule = Rule();
  if (board.edges == Edges::open) board.edges = Edges::dead;
  for (const Edges edges : {Edges::torus, Edges::dead, Edges::clamp}) {
    for (const Size size : {Size{1, 1}, Size{333, 77}}) run_on({size, edges, board.rule});
  }
  if (obstacle(info, board)) board.size = {4096, 4096};
  run_on(board);
}

}  // namespace

// Both sides are the same program, so a request is the board's own bytes, the symbol, a NUL and the
// code. The answer is `passed` or the reason; there is none if the alarm ends the child.
void serve_trial() {
  gpu::info();
  const std::string request = receive_all(STDIN_FILENO);
  BoardSpec board;
  static_assert(std::is_trivially_copyable_v<BoardSpec>);
  if (request.size() <= sizeof board) return;  // The parent ended without a kernel to try.
  std::memcpy(&board, request.data(), sizeof board);
  const std::string symbol = request.c_str() + sizeof board;

  std::signal(SIGALRM, SIG_DFL);
  alarm(trial_seconds);
  try {
    exercise({request.substr(sizeof board + symbol.size() + 1), symbol}, board);
    send_all(STDOUT_FILENO, passed);
  } catch (const Error& error) {
    send_all(STDOUT_FILENO, error.what());
  }
}

Trial::Trial() : child_({"/proc/self/exe", std::string(trial_argument)}) {}

void Trial::run(const gpu::KernelBinary& binary, const BoardSpec& board) {
  used_ = true;
  std::string request(reinterpret_cast<const char*>(&board), sizeof board);
  request += binary.symbol + '\0' + binary.code;
  const std::string answer = send_all(child_.socket(), request) ? receive_all(child_.socket()) : "";
  if (answer == passed) return;
  if (!answer.empty()) throw Error("it failed its trial run: " + answer);

  if (child_.wait() == -SIGALRM) {
    throw Error(fmt::format("its trial run was stopped after {} seconds", trial_seconds));
  }
  throw Error("its trial run crashed");
}

}  // namespace warplife
