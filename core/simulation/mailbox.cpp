#include "core/simulation/mailbox.hpp"

#include <utility>

namespace warplife {

bool Mailbox::interrupts(const Command& command) const {
  if (interruption_ == Interruption::by_any_command) return true;
  return interruption_ == Interruption::by_cancel &&
         std::holds_alternative<command::Cancel>(command);
}

uint64_t Mailbox::post(Command command) {
  const std::scoped_lock lock(mutex_);
  if (interrupts(command)) stop_.request_stop();
  commands_.push_back({++posted_, std::move(command)});
  stir_ = true;
  stirred_.notify_one();
  return posted_;
}

std::shared_ptr<const Status> Mailbox::take_status() {
  const std::scoped_lock lock(mutex_);
  if (!std::exchange(status_taken_, true)) {
    stir_ = true;
    stirred_.notify_one();
  }
  return status_;
}

std::vector<Notice> Mailbox::take_notices() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(notices_, {});
}

void Mailbox::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = stir_ = true;
  stop_.request_stop();
  stirred_.notify_one();
}

std::list<Posted> Mailbox::take_commands() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(commands_, {});
}

bool Mailbox::closed() const {
  const std::scoped_lock lock(mutex_);
  return closed_;
}

bool Mailbox::status_taken() const {
  const std::scoped_lock lock(mutex_);
  return status_taken_;
}

void Mailbox::publish(std::shared_ptr<const Status> status, std::vector<Notice> notices) {
  {
    const std::scoped_lock lock(mutex_);
    status_.swap(status);  // The old one may free GPU memory, so it goes after the lock does.
    status_taken_ = false;
    for (Notice& notice : notices) notices_.push_back(std::move(notice));
  }
  wake_window_();
}

std::stop_token Mailbox::listen(Interruption interruption) {
  const std::scoped_lock lock(mutex_);
  interruption_ = interruption;
  if (stop_.stop_requested() && !closed_) stop_ = {};
  for (const Posted& posted : commands_) {
    if (interrupts(posted.command)) stop_.request_stop();
  }
  return stop_.get_token();
}

void Mailbox::wait_until(Instant deadline) {
  std::unique_lock lock(mutex_);
  const auto stirred = [this] { return stir_; };
  if (deadline == never) {
    stirred_.wait(lock, stirred);
  } else if (const Seconds left = deadline - clock_now(); left > Seconds(0)) {
    stirred_.wait_for(lock, left, stirred);
  }
  stir_ = false;
}

void Mailbox::poke() {
  const std::scoped_lock lock(mutex_);
  stir_ = true;
  stirred_.notify_one();
}

}  // namespace warplife
