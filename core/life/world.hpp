// A board on the plane: an engine, where its cells lie, their generation, and `open` edges.
// Rectangles here are in plane coordinates, and may reach beyond the board.
#pragma once

#include <memory>
#include <string>
#include <variant>

#include "core/life/engine_info.hpp"
#include "core/life/pattern.hpp"

namespace warplife {

// A board made where it lives. With open edges, the size is that of the soup.
struct SoupBoard {
  BoardSpec spec;
  Soup soup;

  bool operator==(const SoupBoard&) const = default;
};

// All that makes a World. A Pattern with no grid gets open edges, and one with no rule B3/S23.
using Start = std::variant<SoupBoard, Pattern>;

struct EngineChoice {
  std::string name;  // Never replaced. If empty, each board gets the last row with no obstacle.
  EngineOptions options;

  bool operator==(const EngineChoice&) const = default;
};

struct View {
  Point origin;  // The corner of the first texel.
  int level = 0;
  std::shared_ptr<const ViewImage> image;  // Null if the board is out of view.
};

// A change that is refused leaves the cells and the engine as they were. If an engine fails in the
// middle of one, revision() tells.
class World {
 public:
  // The table must outlive the world. A pattern that does not fit its grid is refused with the
  // size it needs; one without a position is first moved to the middle, if that helps.
  World(const EngineTable& table, EngineChoice choice, const Start& start);

  void load(const Start& start);

  // The live cells, cropped to their bounds, with all that load needs to resume.
  Pattern pattern() const;
  // The same with no cells.
  Pattern outline() const;

  BoardSpec spec() const;  // With open edges, the size is that of the board for now.
  Rect area() const { return rect_at(corner_, engine_->spec().size); }
  int64_t generation() const { return generation_; }
  const Description& description() const { return description_; }
  const EngineChoice& choice() const { return choice_; }
  const EngineInfo& engine_info() const { return find_engine(*table_, engine_name_); }
  const Engine& engine() const { return *engine_; }

  // Never 0, and never the same for two worlds. One changes whenever the cells may have, the other
  // with each new engine.
  uint64_t revision() const { return revision_; }
  uint64_t engine_serial() const { return engine_serial_; }

  // Does fewer generations only after a stop request. Where an open board would outgrow half of
  // free memory it throws OutOfMemory, and at the end of the plane or of the generation count
  // LimitReached. Either way it stays exact at the generation it reached.
  Advanced advance(int64_t generations, const std::stop_token& stop = {});

  Census census() const;
  Bitmap read(Rect cells) const;  // Dead beyond the board. Throws OutOfMemory if it is too large.
  View view(Rect cells, int level) const;

  // A bounded board ignores what falls outside it, and an open one grows.
  void write(Point corner, const Bitmap& cells, Blend blend = Blend::copy);
  void fill(Rect cells, Soup soup);
  // Grows an open board now, so that a series of edits within `cells` cannot fail halfway.
  void make_room(Rect cells);

  // Always makes a new engine, from the table's row as it is now.
  void switch_engine(EngineChoice choice);

  // Changes size, edges or rule. Cells keep their coordinates, and those outside the new board are
  // lost; only cells that leave open edges are first moved to the middle, if they are not inside.
  void reshape(const BoardSpec& spec);

  // A bounded board stays centred. On an open one the live cells turn about their own middle.
  void turn(Turn turn);

 private:
  struct Built {
    std::unique_ptr<Engine> engine;
    std::string name;
  };

  Built build(const EngineChoice& choice, const BoardSpec& spec) const;
  void adopt(Built built, Point corner);
  void carry_to(Built built, Point corner, Rect cells);
  void begin(const BoardSpec& spec, Point corner, Rect live);
  void load_soup(const SoupBoard& board);
  void load_pattern(const Pattern& pattern);
  void refit(Rect board, Rect live);
  int64_t generations_with_room(int64_t wanted);

  const EngineTable* table_;
  EngineChoice choice_;
  std::string engine_name_;
  std::unique_ptr<Engine> engine_;
  Point corner_;
  int64_t generation_ = 0;
  uint64_t revision_ = 0;
  uint64_t engine_serial_ = 0;
  Description description_;
  bool open_ = false;
  Rect reach_;  // With open edges, no live cell is outside it: it spares most censuses.
};

}  // namespace warplife
