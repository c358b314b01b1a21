// The engine table while the window is open: rows come and go, and so do their obstacles.
#pragma once

#include <memory>
#include <vector>

#include "core/base/clock.hpp"
#include "core/simulation/status.hpp"

namespace warplife {

class EngineList {
 public:
  explicit EngineList(EngineTable table);

  const EngineTable& table() const { return table_; }
  const std::vector<EngineStatus>& rows() const { return rows_; }  // In the table's order.

  // Adds a row, which is never a default, or replaces the one of that name.
  void put(EngineInfo info);

  // Asks every row whether it could run this board, whose cells are within `live`. That asks the
  // driver for its free memory, so it is done only for a new board or engine, and now and then.
  void survey(const World& world, const Box& live, bool moving);
  void survey_again() { next_survey_ = {}; }

  void report(Status& status) const;

 private:
  EngineTable table_;
  std::vector<EngineStatus> rows_;
  size_t current_ = 0;
  Workload workload_;
  BoardSpec surveyed_;
  uint64_t engine_serial_ = 0;
  EngineOptions options_;
  Instant next_survey_;
};

}  // namespace warplife
