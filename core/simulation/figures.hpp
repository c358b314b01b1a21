// The latest measurement of each engine, and whether it still says anything of the user's board.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/simulation/status.hpp"

namespace warplife {

// The user's board, as far as figures depend on it.
struct Conditions {
  Conditions(const World& world, const Extent& extent);

  // Whether engines that were compared on one would fare about the same on the other.
  bool like(const Conditions& other) const;

  BoardSpec board;  // As measure::compared_board.
  EngineOptions options;
  Int generation;
  Int population;
  uint64_t revision;
  std::string engine;  // The one that it is on.
  bool dense;
};

// A glance takes some milliseconds. A thorough timing has the race's batches.
enum class Care { glance, thorough };

inline bool dense_on_cpu(const EngineInfo& info) { return info.dense() && !info.processor.is_gpu; }

// Over the baseline's figure. None unless that is current, and both are of the same board.
std::optional<double> speed_up(const EngineStatus& row, const std::vector<EngineStatus>& rows);

class Figures {
 public:
  void record(const measure::Measurement& measurement, const Conditions& conditions);
  // Cold threads and other work slow the CPU by turns, and nothing ever speeds it up. So a dense
  // engine's figure there is the best of its last few on this board. Any other is just recorded.
  void weigh(const EngineInfo& info, const measure::Measurement& measurement,
             const Conditions& conditions, Care care);
  // Whether such a figure still lacks a thorough timing that agrees with it.
  bool in_doubt(const EngineInfo& info, const Conditions& now) const;
  void trust(const std::string& engine) { figures_.at(engine).checks_left = 0; }
  void forget(const std::string& engine) { figures_.erase(engine); }

  // Null if the engine has none for a board like this.
  const measure::Measurement* find(const EngineInfo& info, const Conditions& now) const;

  // Whether its figure is of other cells, which matters only to an engine that is not dense: of
  // any others, or of cells so different that it would mislead.
  bool of_another_moment(const EngineInfo& info, const Conditions& now) const;
  bool of_other_cells(const EngineInfo& info, const Conditions& now) const;

  // The running engine has brought the world to this revision, so its figure is still of these
  // cells.
  void follow(const std::string& engine, uint64_t revision);

  void report(const Conditions& now, EngineStatus& row) const;

 private:
  struct Figure {
    std::shared_ptr<const measure::Measurement> measurement;
    Conditions conditions;
    std::vector<std::shared_ptr<const measure::Measurement>> recent;  // Oldest first.
    int checks_left = 3;
  };

  static bool scales_to(const Figure& figure, const Conditions& now);

  std::map<std::string, Figure> figures_;
};

}  // namespace warplife
