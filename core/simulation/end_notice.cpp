#include "core/simulation/end_notice.hpp"

#include <utility>

#include "core/base/error.hpp"
#include "core/ending/onset.hpp"
#include "core/history/board_snapshot.hpp"

namespace warplife {
namespace {

// A board that has rested this long is taken to be paused, and not between two key presses.
constexpr Seconds at_rest{0.3};
constexpr Seconds time_at_rest{0.1};
constexpr Seconds patience_at_rest{2};

// Commands wait while the copy is made, and a board comes to rest after every step.
bool quick_to_copy(const World& world) {
  constexpr uint64_t most_bytes = uint64_t{32} << 20;
  constexpr int64_t most_cells_in_a_tree = int64_t{1} << 22;
  if (world.engine_info().processor.is_gpu) return true;
  const std::optional<Int> bytes = bytes_to_read(world, whole_plane());
  return bytes ? *bytes <= most_bytes : world.extent().population <= most_cells_in_a_tree;
}

bool is_users(const EngineInfo& engine) {
  const Preference& rank = engine.preference;
  return rank.soup == 0 && rank.bounded == 0 && rank.open == 0;
}

}  // namespace

EndNotice::EndNotice(const SimulationSetup& setup, const Timeline& timeline,
                     const EngineList& engines, Poke poke)
    : setup_(setup),
      timeline_(timeline),
      engines_(engines),
      poke_(std::move(poke)),
      watch_([&] { return past_of(timeline, engines.table()); }, timeline.world().generation()) {}

EndNotice::Subject EndNotice::subject() const {
  const World& world = timeline_.world();
  return {timeline_.history().lineage(timeline_.now().changes).serial,
          is_users(world.engine_info()) ? world.engine_serial() : 0};
}

void EndNotice::follow_board() {
  if (std::exchange(subject_, subject()) == subject()) return;
  watch_.start_over(last_changed_at(timeline_).value_or(0));
  finding_.reset();
  onset_sought_ = out_of_room_ = false;
  // A stroke must not wait for it to end.
  if (job_) job_->stop();
  task_ = Task::obsolete;
}

void EndNotice::release() {
  if (job_ && task_ == Task::onset) onset_sought_ = false;
  job_.reset();
  out_of_room_ = false;
  revision_ = 0;
}

bool EndNotice::collect() {
  if (!job_ || !job_->done()) return false;
  const Result result = finish(job_);
  if (task_ == Task::watched_check && !result.finding) watch_.missed(result.took);
  if (task_ != Task::obsolete && result.finding) finding_ = result.finding;
  return finding_.has_value();
}

void EndNotice::start(Task task, EndCheck work) {
  task_ = task;
  job_.emplace(poke_, [work = std::move(work)](const std::stop_token& stop) {
    const Instant began = clock_now();
    Result result;
    try {
      result.finding = work(stop);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // It was only a copy. If the GPU is lost, the board's own engine will say so.
    }
    result.took = clock_now() - began;
    return result;
  });
}

void EndNotice::start_next(bool moving, bool hurried) {
  const World& world = timeline_.world();
  if (finding_) {
    rested_at_ = never;
    if (finding_->ending.exact || std::exchange(onset_sought_, true)) return;
    start(Task::onset, [finding = *finding_,
                        past = past_of(timeline_, engines_.table())](const std::stop_token& stop) {
      const std::optional<Onset> onset = find_onset(finding, past, stop);
      return onset ? std::optional(Finding{onset->ending}) : std::nullopt;
    });
    return;
  }

  const bool moved = std::exchange(revision_, world.revision()) != world.revision();
  if (moving) {
    rested_at_ = never;
  } else if (moved || was_moving_) {
    rested_at_ = clock_now() + at_rest;
  }
  was_moving_ = moving;
  // What is being drawn has not ended, even if it is still.
  if (out_of_room_ || watch_.age(world) <= 0) {
    rested_at_ = never;
  } else if (clock_now() >= rested_at_) {
    rested_at_ = never;
    if (!quick_to_copy(world)) return;
    give_up_at_ = clock_now() + patience_at_rest;
    start(Task::closing_check, watch_.closing_check(world, time_at_rest, patience_at_rest));
  } else if (moving && moved) {
    if (auto check = watch_.look(world, hurried)) start(Task::watched_check, std::move(*check));
  }
}

bool EndNotice::tend(bool moving, bool hurried) {
  if (!setup_.notices_the_end) return false;
  follow_board();
  const bool news = collect();
  if (!job_ || clock_now() >= give_up_at_) {
    if (job_) job_->stop();
    give_up_at_ = never;
  }
  if (job_) return news;
  try {
    start_next(moving, hurried);
  } catch (const DeviceLost&) {
    throw;
  } catch (const std::exception&) {
    out_of_room_ = true;
  }
  return news;
}

void EndNotice::report(Status& status) const {
  status.watch_time = watch_.time_spent();
  if (!finding_ || subject_ != subject() || status.generation < finding_->ending.since) return;
  status.ending = finding_->ending;
  status.ending_pending = !finding_->ending.exact && (!onset_sought_ || job_);
}

}  // namespace warplife
