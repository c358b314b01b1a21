#include "app/process/child_process.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "core/base/error.hpp"

namespace warplife {
namespace {

std::string receive(int socket, int flags) {
  std::string bytes;
  std::array<char, 4096> buffer{};
  while (true) {
    const ssize_t count = recv(socket, buffer.data(), buffer.size(), flags);
    if (count == 0 || (count < 0 && errno != EINTR)) return bytes;
    bytes.append(buffer.data(), std::max<ssize_t>(count, 0));
  }
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> words, const std::optional<Files>& files) {
  const auto failed = [&](int code) {
    return Error(fmt::format("cannot start {}: {}", words.front(), std::strerror(code)));
  };
  std::vector<char*> arguments(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throw failed(errno);
  posix_spawn_file_actions_t streams;
  posix_spawnattr_t attributes;
  posix_spawn_file_actions_init(&streams);
  posix_spawnattr_init(&attributes);
  posix_spawn_file_actions_adddup2(&streams, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, files ? files->output : ends[1], STDOUT_FILENO);
  if (files) {
    posix_spawn_file_actions_adddup2(&streams, files->errors, STDERR_FILENO);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  }
  const int failure =
      posix_spawnp(&id_, arguments[0], &streams, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  close(ends[1]);
  socket_ = ends[0];
  if (failure != 0) {
    close(socket_);
    throw failed(failure);
  }
}

ChildProcess::~ChildProcess() {
  end();
  close(socket_);
  waitpid(id_, nullptr, 0);
}

void ChildProcess::end() const {
  kill(id_, SIGKILL);
  shutdown(socket_, SHUT_RDWR);
}

// The child is left unreaped, so that its number stays its own until the destructor uses it.
std::optional<int> ChildProcess::ending(int options) const {
  siginfo_t info{};
  if (waitid(P_PID, id_, &info, WEXITED | WNOWAIT | options) != 0) return EXIT_FAILURE;
  if (info.si_pid == 0) return std::nullopt;
  return info.si_code == CLD_EXITED ? info.si_status : -info.si_status;
}

std::optional<int> ChildProcess::status() const { return ending(WNOHANG); }
int ChildProcess::wait() const { return *ending(0); }

bool send_part(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    bytes.remove_prefix(std::max<ssize_t>(sent, 0));
  }
  return true;
}

bool send_all(int socket, std::string_view bytes) {
  return send_part(socket, bytes) && shutdown(socket, SHUT_WR) == 0;
}

std::string receive_all(int socket) { return receive(socket, 0); }
std::string receive_arrived(int socket) { return receive(socket, MSG_DONTWAIT); }

}  // namespace warplife
