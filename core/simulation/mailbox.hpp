// All that the window's thread and the simulation thread share. The lock is never held for work.
#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <stop_token>
#include <vector>

#include "core/base/clock.hpp"
#include "core/simulation/command.hpp"
#include "core/simulation/notice.hpp"
#include "core/simulation/status.hpp"

namespace warplife {

struct Posted {
  uint64_t number = 0;
  Command command;
};

enum class Interruption { none, by_cancel, by_any_command };

class Mailbox {
 public:
  explicit Mailbox(std::function<void()> wake_window) : wake_window_(std::move(wake_window)) {}

  // The window's side.
  uint64_t post(Command command);
  std::shared_ptr<const Status> take_status();
  std::vector<Notice> take_notices();
  void close();

  // The simulation's side.
  std::list<Posted> take_commands();
  bool closed() const;
  bool status_taken() const;
  void publish(std::shared_ptr<const Status> status, std::vector<Notice> notices);

  // A token for the work about to start. Closing always stops it.
  std::stop_token listen(Interruption interruption);

  // Returns at the deadline, or once either side has done something, or after a poke.
  void wait_until(Instant deadline);
  void poke();

 private:
  bool interrupts(const Command& command) const;

  std::function<void()> wake_window_;
  mutable std::mutex mutex_;
  std::condition_variable stirred_;
  bool stir_ = false;
  bool closed_ = false;
  std::list<Posted> commands_;
  uint64_t posted_ = 0;
  std::shared_ptr<const Status> status_;
  bool status_taken_ = true;
  std::vector<Notice> notices_;
  std::stop_source stop_;
  Interruption interruption_ = Interruption::none;
};

}  // namespace warplife
