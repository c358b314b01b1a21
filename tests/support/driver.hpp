// Drives a Simulation as the window does, but waits for each answer.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "core/simulation/simulation.hpp"
#include "tests/support/oracle.hpp"

namespace warplife {

class Driver {
 public:
  using Condition = std::function<bool(const Status&)>;

  Driver(SimulationSetup setup, Start start);

  uint64_t post(Command command) { return posted_ = simulation_.post(std::move(command)); }

  // These throw if a minute passes first. What they return lasts until the next wait.
  const Status& wait_for(const Condition& condition);
  const Status& settle();  // All that was posted is done, and counted.
  const Status& operator()(Command command);

  Bitmap read(const Box& area) { return cells(area).bitmap(); }
  Cells cells(const Box& area);
  Cells live_cells();  // Of a paused board.

  const Status& status() const { return *status_; }
  int wakes();

  // Notices so far. Tests may empty them.
  std::vector<Toast> toasts;
  std::vector<Question> questions;
  std::vector<Opened> opened;
  std::vector<Saved> saved;
  std::vector<AreaRead> areas;

 private:
  SimulationSetup with_wake(SimulationSetup setup);

  std::mutex mutex_;
  std::condition_variable woken_;
  int wakes_ = 0;
  uint64_t posted_ = 0;
  std::shared_ptr<const Status> status_;
  Simulation simulation_;
};

}  // namespace warplife
