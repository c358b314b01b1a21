#include "app/interruption.hpp"

#include <semaphore.h>

#include <csignal>

namespace warplife {
namespace {

// A handler may post a semaphore but not request a stop, so a thread stands between them.
sem_t signalled;

void handle_signals(void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

}  // namespace

Interruption::Interruption() {
  sem_init(&signalled, 0, 0);
  watcher_ = std::thread([this] {
    while (sem_wait(&signalled) != 0) {
    }
    source_.request_stop();
  });
  handle_signals([](int) { sem_post(&signalled); });
}

Interruption::~Interruption() {
  handle_signals(SIG_DFL);
  sem_post(&signalled);
  watcher_.join();
}

}  // namespace warplife
