// Cells that advance, in plane coordinates, however they are held: on a dense board, in a pool of
// tiles, or in a tree. One thread uses a universe at a time.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "core/base/clock.hpp"
#include "core/life/cells.hpp"
#include "core/life/engine_counts.hpp"
#include "core/life/engine_info.hpp"

namespace warplife {

struct Progress {
  Int generations;
  Seconds elapsed{};  // By the engine's own clock.
  bool full = false;  // Only the budget ended it, so it shows the engine's own pace.

  Progress& operator+=(const Progress& more) {
    generations += more.generations;
    elapsed += more.elapsed;
    return *this;
  }
};

// Cells as of one moment, taken with the least delay to the simulation.
struct Snapshot {
  // Once, on any thread. After a stop request the cells are incomplete.
  std::function<Cells(const std::stop_token&)> take;
  bool ready = true;  // If not, taking it is slow enough to be worth another thread.
};

// A change that is refused leaves the cells as they were. What falls outside limits_of(spec) is
// ignored. Cells that are given have only the rule's states, and are toggled only if it has two.
class Universe {
 public:
  Universe() = default;
  virtual ~Universe() = default;
  Universe(const Universe&) = delete;
  Universe& operator=(const Universe&) = delete;

  // The board that the cells are on for now. Empty if there is none: open edges, unless dense.
  virtual Box area() const = 0;
  virtual const Engine* engine() const { return nullptr; }  // Of that board, if it is dense.

  // Whether the generation is odd. A universe that runs flashing backgrounds keeps it up to date.
  bool odd() const { return odd_; }
  void set_odd(bool odd) { odd_ = odd; }

  // Works for about `budget`, in strides of its own choice, and ends at a whole generation. That
  // may be the one it began at: call again. It adds to `done` as it goes, so the count holds even
  // if it throws: OutOfMemory where the cells no longer fit, LimitReached at the plane's edge.
  virtual void advance(const Int& at_most, Seconds budget, const std::stop_token& stop,
                       Progress& done) = 0;

  virtual Extent extent() const = 0;                  // Of every cell that is not dead.
  virtual EngineCounts counts() const { return {}; }  // Quick.
  // If it keeps tiles: those that hold life, at a bit a cell. This asks no device, and cannot fail.
  virtual std::optional<uint64_t> tile_bytes() const { return std::nullopt; }
  virtual View view(const Box& area, int level) const = 0;
  // For an engine with tiles: a view in which each cell of a tile that is awake counts as alive.
  virtual View view_awake(const Box& /*area*/, int /*level*/) const { return {}; }
  virtual std::shared_ptr<const WorkMap> work_map() const {
    return engine() != nullptr ? engine()->work_map() : nullptr;
  }
  virtual Cells read(const Box& area) const = 0;  // Its frame is `area`.
  virtual Snapshot snapshot(const Box& area) const = 0;

  virtual void paste(const Cells& cells, Blend blend) = 0;
  virtual void fill(const Box& area, Soup soup) = 0;

  // Kills every cell, and makes room for others within `coming`.
  virtual void clear(const Box& coming) = 0;
  // So that a series of edits within `cells` cannot be refused halfway for their place.
  virtual void make_room(const Box& /*cells*/) {}

  // Takes another's `area`, moved by `shift`, where this one is dead and has room. Its rule has as
  // many states.
  virtual void copy_from(const Universe& source, const Box& area, const Place& shift) {
    paste(source.read(area).moved(shift), Blend::add);
  }

  // Writes `area` at a dense board's `corner`, if there is a faster way than through Cells.
  virtual bool try_copy_to(Engine& /*board*/, const Box& /*area*/, Point /*corner*/) const {
    return false;
  }

  // Does what World::turn describes, if there is a faster way than through Cells.
  virtual bool try_turn(Turn /*turn*/) { return false; }

 private:
  bool odd_ = false;
};

// Why the engine cannot hold this board now. Along open axes the size is ignored, and `live` is
// where the cells are.
std::optional<std::string> obstacle(const EngineInfo& info, const BoardSpec& spec, const Box& live);

// An empty universe with room for `live`. Throws the obstacle, if there is one.
std::unique_ptr<Universe> make_universe(const EngineInfo& info, const BoardSpec& spec,
                                        const Box& live, const EngineOptions& options = {});

}  // namespace warplife
