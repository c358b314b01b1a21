// Keeps Status::ending true. An EndWatch looks between slices; its checks, and then the search for
// the first generation, run on another thread. What is found holds for one run of changes, at
// whichever generation and on whichever engine.
#pragma once

#include <optional>

#include "core/base/job.hpp"
#include "core/ending/watch.hpp"
#include "core/history/timeline.hpp"
#include "core/simulation/engine_list.hpp"
#include "core/simulation/simulation.hpp"

namespace warplife {

class EndNotice {
 public:
  EndNotice(const SimulationSetup& setup, const Timeline& timeline, const EngineList& engines,
            Poke poke);

  // True if there is something new to report.
  bool tend(bool moving, bool hurried);
  Instant next_due() const { return job_ ? give_up_at_ : rested_at_; }

  // Stops the other thread and frees its copy. The work is taken up again later.
  void release();

  void report(Status& status) const;

 private:
  struct Subject {
    uint64_t changes = 0;  // A Lineage's serial.
    uint64_t kernel = 0;   // The engine's serial if it is a user's, which may be wrong.

    bool operator==(const Subject&) const = default;
  };
  enum class Task { watched_check, closing_check, onset, obsolete };
  struct Result {
    std::optional<Finding> finding;
    Seconds took{};
  };

  Subject subject() const;
  void follow_board();
  bool collect();
  void start_next(bool moving, bool hurried);
  void start(Task task, EndCheck work);

  const SimulationSetup& setup_;
  const Timeline& timeline_;
  const EngineList& engines_;
  Poke poke_;

  Subject subject_;
  EndWatch watch_;
  std::optional<Finding> finding_;
  bool onset_sought_ = false;
  bool out_of_room_ = false;  // For a copy of this board on this engine.
  uint64_t revision_ = 0;
  bool was_moving_ = false;
  Instant rested_at_ = never;   // When the board, left as it is, gets its closing check.
  Instant give_up_at_ = never;  // That check, which on a slow engine would take minutes.
  Task task_ = Task::obsolete;
  std::optional<Job<Result>> job_;
};

}  // namespace warplife
