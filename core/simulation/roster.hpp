// The engine table while the window is open: rows come and go, and so do their obstacles.
#pragma once

#include <memory>
#include <vector>

#include "core/base/clock.hpp"
#include "core/simulation/status.hpp"

namespace warplife {

class Roster {
 public:
  explicit Roster(EngineTable table);

  // The last row that can run a board is its default, so added rows come first here.
  const EngineTable& table() const { return table_; }
  // In the order that people see: added rows last.
  const std::vector<EngineStatus>& rows() const { return rows_; }
  EngineTable listed() const;

  // Adds a row, or replaces the one of that name.
  void put(EngineInfo info);

  // Asks every row whether it could run this board. That asks the driver for its free memory, so
  // unless `forced` it is done only for a new board or engine, and now and then.
  void survey(const World& world, bool forced);

  void report(Status& status) const;

 private:
  EngineTable table_;
  std::vector<EngineStatus> rows_;
  size_t current_ = 0;
  Workload workload_;
  BoardSpec surveyed_;
  EngineOptions options_;
  Instant next_survey_;
};

}  // namespace warplife
