#include "app/user_kernels/trial.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "core/error.hpp"

namespace warplife {
namespace {

constexpr std::string_view passed = "passed";

// Returns false if the other side has gone.
bool send_all(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    bytes.remove_prefix(std::max<ssize_t>(sent, 0));
  }
  return shutdown(socket, SHUT_WR) == 0;
}

std::string receive_all(int socket) {
  std::string bytes;
  std::array<char, 4096> buffer{};
  while (true) {
    const ssize_t count = read(socket, buffer.data(), buffer.size());
    if (count == 0 || (count < 0 && errno != EINTR)) return bytes;
    bytes.append(buffer.data(), std::max<ssize_t>(count, 0));
  }
}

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

Trial::Trial() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Error(fmt::format("cannot start the kernel's trial run: {}", std::strerror(errno)));
  }
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDOUT_FILENO);
  std::string name = "warplife";
  std::string argument(trial_argument);
  const std::array<char*, 3> arguments{name.data(), argument.data(), nullptr};
  const int failure =
      posix_spawn(&child_, "/proc/self/exe", &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  socket_ = ends[0];
  if (failure != 0) {
    close(socket_);
    throw Error(fmt::format("cannot start the kernel's trial run: {}", std::strerror(failure)));
  }
}

Trial::~Trial() {
  close(socket_);
  if (!used_) kill(child_, SIGKILL);  // A used one is ending by itself, and has its alarm.
  waitpid(child_, nullptr, 0);
}

void Trial::run(const gpu::KernelBinary& binary, const BoardSpec& board) {
  used_ = true;
  std::string request(reinterpret_cast<const char*>(&board), sizeof board);
  request += binary.symbol + '\0' + binary.code;
  const std::string answer = send_all(socket_, request) ? receive_all(socket_) : "";
  if (answer == passed) return;
  if (!answer.empty()) throw Error("it failed its trial run: " + answer);

  siginfo_t ending{};
  waitid(P_PID, child_, &ending, WEXITED | WNOWAIT);
  if (ending.si_code == CLD_KILLED && ending.si_status == SIGALRM) {
    throw Error(fmt::format("its trial run was stopped after {} seconds", trial_seconds));
  }
  throw Error("its trial run crashed");
}

}  // namespace warplife
