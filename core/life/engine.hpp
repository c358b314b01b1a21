// What every engine does. Cells are counted from the board's top-left, and every rectangle given
// to an engine lies within the board. One thread uses an engine at a time.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>

#include "core/base/clock.hpp"
#include "core/base/geometry.hpp"
#include "core/life/bitmap.hpp"
#include "core/life/board_spec.hpp"
#include "core/life/hardware.hpp"
#include "core/life/soup.hpp"
#include "core/life/view.hpp"
#include "core/life/workload.hpp"

namespace warplife {

struct WorkMap;

struct Advanced {
  int64_t generations = 0;
  Seconds elapsed{};  // By the engine's own clock: CUDA events, or a steady clock.
};

class Engine {
 public:
  explicit Engine(const BoardSpec& spec) : spec_(spec) {}
  virtual ~Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  const BoardSpec& spec() const { return spec_; }
  Edges edges() const { return spec_.edges.x.edges; }  // A factory is given only native ones.

  // Whether the generation is odd. Only an engine for flashing backgrounds need keep it so.
  bool odd() const { return odd_; }
  void set_odd(bool odd) { odd_ = odd; }

  // Returns once the work is done. After a stop request it may do fewer generations, or none, but
  // the board is always at the whole generation it reports.
  virtual Advanced advance(int64_t generations, const std::stop_token& stop) = 0;

  // advance takes any count, and is fastest on multiples of this.
  virtual int generations_per_pass() const { return 1; }

  // What is read has the rule's planes. What is written has no more, and only the rule's states.
  virtual Bitmap read(Rect area) const = 0;
  virtual void write(Point corner, const Bitmap& cells) = 0;

  // The same cells as Bitmap::fill gives for the rule's soup_states.
  virtual void fill(Rect area, Soup soup) = 0;

  // Writes another engine's `area` at `corner`, without holding all of it on the host. Its rule has
  // as many states.
  virtual void copy_from(const Engine& source, Rect area, Point corner);

  // Turns the board and its spec's size, if this engine has a faster way than Bitmap::turned.
  virtual bool try_turn(Turn /*turn*/) { return false; }

  // These take every cell that is not dead. With more than two states, an image has colours.
  virtual LiveCells live_cells() const = 0;
  virtual std::shared_ptr<const ViewImage> reduce(ViewRegion region) const = 0;
  virtual Workload workload() const = 0;

  // How its launches share the board out among threads. Null if it has none.
  virtual std::shared_ptr<const WorkMap> work_map() const { return nullptr; }

  // What a generation takes when every launch is queued already, so that the GPU never waits for
  // the host. It advances the board. None for an engine with no launches.
  virtual std::optional<Seconds> time_queued() { return std::nullopt; }

  // A CPU's limits depend on the engine's threads, vectors and board, so it measures its own.
  virtual std::optional<HardwareLimits> measure_own_limits() { return std::nullopt; }

 protected:
  void set_size(Size size) { spec_.size = size; }
  void passed(int64_t generations) { odd_ = odd_ != (generations % 2 != 0); }

 private:
  BoardSpec spec_;
  bool odd_ = false;
};

// Calls visit(band) for bands of whole rows that cover `area`, each a few megabytes as a Bitmap.
template <typename Visit>
void for_each_band(Rect area, Visit visit) {
  if (area.empty()) return;
  const int64_t rows = divide_up(int64_t{1} << 27, round_up(area.width, 64));
  for (int64_t y = area.y; y < area.bottom(); y += rows) {
    visit(Rect{area.x, y, area.width, std::min(rows, area.bottom() - y)});
  }
}

inline void Engine::copy_from(const Engine& source, Rect area, Point corner) {
  for_each_band(
      area, [&](Rect band) { write(corner + (band.corner() - area.corner()), source.read(band)); });
}

}  // namespace warplife
