// Works out what the session asks about objects, off the window's thread.
#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "app/session/identifying.hpp"
#include "core/base/clock.hpp"
#include "core/base/job.hpp"

namespace warplife {

class Identifier {
 public:
  explicit Identifier(Poke wake) : wake_(std::move(wake)) {}

  // Once a frame, before the session's commands are posted: they tell it of edits. `caught_up` is
  // whether the simulation has done all the earlier ones.
  void serve(Session& session, bool caught_up);

  bool busy() const { return identifying_ || aim_; }  // It wants a frame now and then.

 private:
  // What the pointer's object depends on.
  struct Aim {
    Place cell;
    Int generation;
    uint64_t board = 0;

    bool operator==(const Aim&) const = default;
  };

  void serve_identification(Session& session, bool caught_up);
  void start(const Identification& question);
  void serve_pointing(Session& session, bool caught_up);

  Poke wake_;
  std::shared_ptr<Identification> question_;  // That `identifying_` is for.
  std::mutex mutex_;
  objects::Headway headway_;  // Under the mutex.
  std::optional<Job<objects::Identity>> identifying_;

  std::optional<Aim> aim_;  // Being answered, or waiting to be.
  std::optional<Aim> answered_;
  bool reading_ = false;
  Instant next_read_;
  std::optional<Job<std::optional<objects::Pointed>>> pointing_;
};

}  // namespace warplife
