#include "tests/support/driver.hpp"

#include <stdexcept>

#include "core/base/overloaded.hpp"

namespace warplife {

Driver::Driver(SimulationSetup setup, Start start)
    : simulation_(with_wake(std::move(setup)), std::move(start)) {
  settle();
}

SimulationSetup Driver::with_wake(SimulationSetup setup) {
  setup.wake = [this] {
    const std::scoped_lock lock(mutex_);
    ++wakes_;
    woken_.notify_one();
  };
  return setup;
}

int Driver::wakes() {
  const std::scoped_lock lock(mutex_);
  return wakes_;
}

const Status& Driver::wait_for(const Condition& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (true) {
    const int seen = wakes();
    status_ = simulation_.status();
    for (Notice& notice : simulation_.take_notices()) {
      std::visit(Overloaded{[&](Toast& toast) { toasts.push_back(toast); },
                            [&](Question& question) { questions.push_back(question); },
                            [&](AreaRead& area) { areas.push_back(std::move(area)); },
                            [&](Opened& file) { opened.push_back(file); },
                            [&](Saved& file) { saved.push_back(file); }},
                 notice);
    }
    if (condition(*status_)) return *status_;
    std::unique_lock lock(mutex_);
    if (!woken_.wait_until(lock, deadline, [&] { return wakes_ != seen; }) ||
        std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error("the simulation never got there" +
                               (toasts.empty() ? "" : ": " + toasts.back().text));
    }
  }
}

const Status& Driver::settle() {
  return wait_for([this](const Status& status) {
    return status.commands_done >= posted_ && !status.busy && !status.extent_stale;
  });
}

const Status& Driver::operator()(Command command) {
  post(std::move(command));
  return settle();
}

Cells Driver::cells(const Box& area) {
  post(command::ReadArea{area});
  wait_for([this](const Status&) { return !areas.empty(); });
  return std::move(std::exchange(areas, {}).front().pattern.cells);
}

Cells Driver::live_cells() { return cells(Box(settle().extent.bounds)); }

}  // namespace warplife
