// The engine table while the window is open: rows come and go, and so do their obstacles.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/clock.hpp"
#include "core/simulation/status.hpp"

namespace warplife {

// The rows' indices as the window lists them: the dense engines, then those that skip work, and
// last those that also leap.
std::vector<size_t> listed_order(const std::vector<EngineStatus>& rows);

struct Unavailable {
  std::string reason;
  std::vector<std::string> engines;
};

struct Listing {
  std::vector<size_t> rows;              // Of the engines that can run the board, in listed order.
  std::vector<Unavailable> unavailable;  // The rest, the commonest reason first.
};

Listing listing_of(const std::vector<EngineStatus>& rows);

class EngineList {
 public:
  explicit EngineList(EngineTable table);

  const EngineTable& table() const { return table_; }
  const std::vector<EngineStatus>& rows() const { return rows_; }  // In the table's order.

  // Adds a row, which is never a default, or replaces the one of that name.
  void put(EngineInfo info);

  // Asks every row whether it could run this board, whose cells are within `live`. That asks the
  // driver for its free memory, so it is done only for a new board or engine, and now and then.
  // The running engine's counts are taken every time.
  void survey(const World& world, const Box& live, bool moving);
  void survey_again() { next_survey_ = {}; }

  void report(Status& status) const;

 private:
  void survey_rows(const World& world, const Box& live, bool moving);

  EngineTable table_;
  std::vector<EngineStatus> rows_;
  size_t current_ = 0;
  Workload workload_;
  EngineCounts counts_;
  BoardSpec surveyed_;
  uint64_t engine_serial_ = 0;
  EngineOptions options_;
  Instant next_survey_;
};

}  // namespace warplife
