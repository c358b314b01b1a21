#include "app/process/interruption.hpp"

#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <cstdlib>

#include "app/process/terminal.hpp"
#include "core/base/atomic_file.hpp"
#include "core/base/clock.hpp"

namespace warplife {
namespace {

// timeout(1) signals a process and then its group. Two presses of a key are further apart.
constexpr Seconds echo{0.05};

// A handler may post a semaphore but not request a stop, so a thread stands between them.
sem_t signalled;
std::atomic<Instant> first_ctrl_c;
std::atomic<bool> insisted;
static_assert(std::atomic<Instant>::is_always_lock_free);

void on_signal(int signal) {
  if (signal == SIGINT) {
    const Instant now = clock_now();
    Instant first = never;
    if (!first_ctrl_c.compare_exchange_strong(first, now) && now - first > echo) insisted = true;
  }
  sem_post(&signalled);
}

void handle_signals(void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);

  // Under nohup, the run is meant to outlive its terminal.
  struct sigaction hangup{};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
}

[[noreturn]] void give_up() {
  abandon_writes();
  print_error("interrupted again; a file that was still to be saved is left as it was");
  std::_Exit(EXIT_FAILURE);
}

}  // namespace

Interruption::Interruption() {
  sem_init(&signalled, 0, 0);
  first_ctrl_c = never;
  insisted = false;
  watcher_ = std::jthread([this](const std::stop_token& ending) {
    while (!ending.stop_requested()) {
      if (sem_wait(&signalled) != 0) continue;
      if (insisted) give_up();
      source_.request_stop();
    }
  });
  handle_signals(on_signal);
}

Interruption::~Interruption() {
  handle_signals(SIG_DFL);
  watcher_.request_stop();
  sem_post(&signalled);
}

}  // namespace warplife
