#include "tests/support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <utility>

namespace warplife {

Process::Process(std::vector<std::string> words, std::string_view input, const char* terminal) {
  words.insert(words.begin(), {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"});
  std::vector<char*> argv(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  const auto redirect = [&](int stream, const std::filesystem::path& path, int mode) {
    posix_spawn_file_actions_addopen(&files, stream, path.c_str(), mode | O_NOCTTY, 0);
  };
  redirect(STDIN_FILENO, streams_.write("in", input), O_RDONLY);
  redirect(STDOUT_FILENO, streams_.write("out", ""), O_WRONLY);
  redirect(STDERR_FILENO, terminal != nullptr ? terminal : streams_.write("err", ""), O_WRONLY);
  const int failure = posix_spawnp(&id_, argv[0], &files, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0) throw std::system_error(failure, std::generic_category());
}

Process::~Process() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

Finished Process::wait() {
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
}

bool Process::running() const {
  siginfo_t ended{};
  return id_ != 0 && waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         ended.si_pid == 0;
}

}  // namespace warplife
