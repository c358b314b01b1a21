// The user's board: a universe, the engine that was chosen for it, its generation and description.
// Boxes here are in plane coordinates, and may reach beyond the board.
#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "core/life/auto/demand.hpp"
#include "core/life/pattern.hpp"
#include "core/life/universe.hpp"

namespace warplife {

// A board made where it lives. Along an open axis, the size is that of the soup.
struct SoupBoard {
  BoardSpec spec;
  Soup soup;

  bool operator==(const SoupBoard&) const = default;
};

// All that makes a World. A Pattern with no grid gets open edges, and one with no rule B3/S23.
using Start = std::variant<SoupBoard, Pattern>;

struct EngineChoice {
  std::string name;  // Never replaced. Empty is `auto`.
  EngineOptions options;

  bool operator==(const EngineChoice&) const = default;
};

class Scout;

// A change that is refused leaves the cells and the engine as they were. If an engine fails in the
// middle of one, revision() tells.
class World {
 public:
  // The table must outlive the world. A pattern that does not fit its grid is refused with the
  // size it needs; one without a position is first moved to the middle, if that helps.
  // If the generations that it will run are known, `auto` starts no GPU for a short job.
  World(const EngineTable& table, EngineChoice choice, const Start& start,
        const std::optional<Int>& planned = std::nullopt);
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  void load(const Start& start);
  // The same for another moment of this board: the engine stays if it can, with all it has learnt.
  void restore(const Start& start);

  // The live cells, cropped to their bounds, with all that load needs to resume.
  Pattern pattern() const;
  // The same with no cells.
  Pattern outline() const;

  BoardSpec spec() const;  // Its size is that of area().
  // Empty for open edges on an engine with no board.
  Box area() const { return universe_->area(); }
  const Int& generation() const { return generation_; }
  bool odd() const { return bit_of(generation_, 0); }
  const Description& description() const { return description_; }
  void describe(Description description) { description_ = std::move(description); }
  const EngineChoice& choice() const { return choice_; }
  const EngineInfo& engine_info() const { return find_engine(*table_, engine_name_); }
  const Universe& universe() const { return *universe_; }
  const Engine* engine() const { return universe_->engine(); }  // Null unless it is dense.

  // Never 0, and never the same for two worlds. One changes whenever the cells may have, the other
  // with each new universe.
  uint64_t revision() const { return revision_; }
  uint64_t engine_serial() const { return engine_serial_; }

  // As Universe::advance: a slice of about `budget`, which may do no generations. Where the cells
  // outgrow the memory budget it throws OutOfMemory, and at the end of the plane or of the
  // generation count LimitReached. Either way it stays exact at the generation it reached.
  // On `auto` the slice may go to a trial of another engine, and may end on that engine.
  Progress advance_slice(const Int& at_most, Seconds budget, const std::stop_token& stop = {});
  // Slice after slice. It does fewer generations only after a stop request.
  Progress advance(const Int& generations, const std::stop_token& stop = {});

  // One generation, which is not counted: for edits that advance a part of the board.
  void advance_uncounted();
  // What these cells would become in a generation if they were alone on such a board.
  Cells next_generation(const Cells& cells, const BoardSpec& spec) const;

  Extent extent() const { return universe_->extent(); }  // Of every cell that is not dead.
  // What people count: the same, but for History and Super rules only the live cells. It reads
  // those.
  Extent live_extent() const;
  std::vector<Int> state_counts() const;  // By state, with 0 for the dead. It reads the cells.
  View view(const Box& cells, int level) const { return universe_->view(cells, level); }
  // Dead beyond the board. Both throw OutOfMemory if there is no room for a copy.
  Cells read(const Box& cells) const { return universe_->read(cells); }
  Snapshot snapshot(const Box& cells) const { return universe_->snapshot(cells); }

  // A bounded board ignores what falls outside it, and an open one grows. States are limited to the
  // rule's. To toggle is to kill a cell that is not dead, and to place one on a cell that is.
  void paste(const Cells& cells, Blend blend = Blend::copy);
  void fill(const Box& cells, Soup soup);
  // Grows an open board now, so that a series of edits within `cells` is not refused halfway.
  // Unless it was asked for by name, a dense engine gives way if they are far from its board.
  void make_room(const Box& cells);

  // These leave the board where it is. Pinning makes its engine the choice; unpinning is `auto`.
  void pin(bool pinned);
  void set_demand(Demand demand);

  // `auto`'s, since the engine was last chosen in any other way.
  const std::optional<EngineMove>& last_move() const { return last_move_; }
  std::optional<std::string> engine_on_trial() const;

  // Always makes a new engine, from the table's row as it is now.
  void switch_engine(EngineChoice choice);

  // Changes size, edges or rule. Cells keep their coordinates, and those outside the new board are
  // lost; only cells that leave open edges are first moved to the middle, if they are not inside.
  // States are converted().
  void reshape(const BoardSpec& spec);

  // A bounded board stays centred. On an open one the live cells turn about their own middle.
  // Twisted grids and tubes are refused.
  void turn(Turn turn);

 private:
  struct Layout;

  static Layout layout_of(const Start& start);
  const EngineInfo& pick(const EngineChoice& choice, const Layout& layout) const;
  void begin(const Start& start, bool keeps_engine, const std::optional<Int>& planned);
  void adopt(std::unique_ptr<Universe> universe, const EngineInfo& info, const BoardSpec& spec);
  void carry_to(const EngineChoice& choice, const BoardSpec& spec, const Box& coming);
  template <typename Change>
  void change(const Box& coming, Change change);
  void advance_here(const Int& at_most, Seconds budget, const std::stop_token& stop,
                    Progress& done);
  void touch();
  void touch_engine();

  // In auto/moves.cpp.
  Progress advance_on_auto(const Int& at_most, Seconds budget, const std::stop_token& stop);
  void move_to(std::unique_ptr<Universe> universe, EngineMove move);
  bool try_refuge(const Box& coming, const std::function<void(Universe&)>& change);

  const EngineTable* table_;
  EngineChoice choice_;
  std::string engine_name_;
  std::unique_ptr<Universe> universe_;
  Topology edges_;
  Rule rule_;
  Int generation_;
  Description description_;
  uint64_t revision_ = 0;
  uint64_t engine_serial_ = 0;
  Demand demand_;
  std::unique_ptr<Scout> scout_;
  std::optional<EngineMove> last_move_;
};

}  // namespace warplife
