#include "core/life/world.hpp"

#include <fmt/format.h>

#include <atomic>
#include <limits>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/host_memory.hpp"
#include "core/base/units.hpp"
#include "core/life/partial_advance.hpp"
#include "core/life/world_growth.hpp"

namespace warplife {
namespace {

uint64_t next_serial() {
  static std::atomic<uint64_t> serials = 0;
  return ++serials;
}

BoardSpec as_engines_know_it(BoardSpec spec) {
  if (spec.edges == Edges::open) spec.edges = Edges::dead;
  return spec;
}

Point way_to_middle(Rect live) { return centred(live.size()).corner() - live.corner(); }

// The smallest centred grid that holds `live` where it is.
Size grid_for(Rect live) {
  return {std::max(-2 * live.x, 2 * live.right() - 1),
          std::max(-2 * live.y, 2 * live.bottom() - 1)};
}

// Sums of coordinates, sizes and margins must stay within 64 bits.
constexpr int64_t last_coordinate = int64_t{1} << 61;
constexpr Rect plane = Rect{0, 0, 1, 1}.grown(last_coordinate);

void require_on_plane(Point corner) {
  if (!plane.contains(corner)) {
    throw Error(fmt::format("the position {},{} is too far out: a coordinate is at most {}",
                            corner.x, corner.y, last_coordinate));
  }
}

void require_host_memory(Size size) {
  constexpr uint64_t not_worth_asking = uint64_t{16} << 20;
  if (std::max(size.width, size.height) > max_side) {
    throw OutOfMemory(fmt::format("{} cells are too many to copy: a side is at most {}",
                                  format_size(size), max_side));
  }
  const uint64_t needed = Bitmap::bytes_for(size);
  if (needed <= not_worth_asking) return;
  if (const uint64_t free = free_host_bytes(); needed > free) {
    throw OutOfMemory(fmt::format("a copy of {} cells needs {} of memory, with {} free",
                                  format_size(size), format_bytes(needed), format_bytes(free)));
  }
}

}  // namespace

World::World(const EngineTable& table, EngineChoice choice, const Start& start)
    : table_(&table), choice_(std::move(choice)) {
  load(start);
}

World::Built World::build(const EngineChoice& choice, const BoardSpec& spec) const {
  const BoardSpec bounded = as_engines_know_it(spec);
  const EngineInfo& info =
      choice.name.empty() ? default_engine(*table_, bounded) : find_engine(*table_, choice.name);
  return {make_engine(info, bounded, choice.options), info.name};
}

void World::adopt(Built built, Point corner) {
  engine_serial_ = revision_ = next_serial();
  engine_ = std::move(built.engine);
  engine_name_ = std::move(built.name);
  corner_ = corner;
}

// Copies `cells` to a new engine whose board starts at `corner`, then lets the old one go.
void World::carry_to(Built built, Point corner, Rect cells) {
  cells = intersection(intersection(cells, area()), rect_at(corner, built.engine->spec().size));
  if (!cells.empty()) {
    built.engine->copy_from(*engine_, cells.moved(-corner_), cells.corner() - corner);
  }
  adopt(std::move(built), corner);
}

// Makes an empty board. The engine is kept if it can be, as there may be no memory for two.
void World::begin(const BoardSpec& spec, Point corner, Rect live) {
  if (engine_ && engine_->spec() == as_engines_know_it(spec)) {
    revision_ = next_serial();
    engine_->fill(whole(spec.size), no_cells);
    corner_ = corner;
  } else {
    adopt(build(choice_, spec), corner);
  }
  open_ = spec.edges == Edges::open;
  reach_ = live;
}

void World::load(const Start& start) {
  if (const auto* board = std::get_if<SoupBoard>(&start)) {
    load_soup(*board);
  } else {
    load_pattern(std::get<Pattern>(start));
  }
}

void World::load_soup(const SoupBoard& board) {
  const auto [size, edges, rule] = board.spec;
  const Rect live = board.soup.density > 0 ? centred(size) : Rect{};
  const Rect cells = edges == Edges::open ? roomy_board(live) : centred(size);
  begin({cells.size(), edges, rule}, cells.corner(), live);
  if (!live.empty()) engine_->fill(live.moved(-corner_), board.soup);
  generation_ = 0;
  description_ = {};
}

void World::load_pattern(const Pattern& pattern) {
  require_on_plane(pattern.corner);
  const Rect inner = pattern.cells.census().bounds;
  Rect live = inner.empty() ? Rect{} : inner.moved(pattern.corner);
  const Rect cells = pattern.grid ? centred(pattern.grid->size) : roomy_board(live);
  if (!cells.contains(live) && !pattern.positioned) live = centred(live.size());
  if (!cells.contains(live)) {
    throw Error(fmt::format("the pattern does not fit a {} board: it needs {}",
                            format_size(cells.size()), format_size(grid_for(live))));
  }
  begin({cells.size(), pattern.grid ? pattern.grid->edges : Edges::open,
         pattern.rule.value_or(Rule())},
        cells.corner(), live);
  for_each_band(inner, [&](Rect band) {
    engine_->write(live.corner() - corner_ + (band.corner() - inner.corner()),
                   pattern.cells.crop(band));
  });
  generation_ = pattern.generation;
  description_ = pattern.description;
}

Pattern World::outline() const {
  const BoardSpec& board = engine_->spec();
  return {.rule = board.rule,
          .grid = open_ ? std::nullopt : std::optional(Grid{board.size, board.edges}),
          .generation = generation_,
          .description = description_};
}

Pattern World::pattern() const {
  const Rect live = census().bounds;
  Pattern result = outline();
  result.cells = read(live);
  result.corner = live.corner();
  return result;
}

BoardSpec World::spec() const {
  BoardSpec spec = engine_->spec();
  if (open_) spec.edges = Edges::open;
  return spec;
}

// Moves an open board's cells to another place, on the same kind of engine.
void World::refit(Rect board, Rect live) {
  const BoardSpec spec{board.size(), Edges::dead, engine_->spec().rule};
  carry_to(build({engine_name_, choice_.options}, spec), board.corner(), live);
}

int64_t World::generations_with_room(int64_t wanted) {
  if (!open_ || reach_.empty()) return wanted;
  if (headroom(intersection(area(), plane), reach_) < std::min(wanted, least_headroom)) {
    reach_ = census().bounds;
    if (reach_.empty()) return wanted;
    if (headroom(plane, reach_) <= 0) {
      throw LimitReached(
          "the pattern has reached the edge of the plane, 2^61 cells from the origin");
    }
    if (headroom(area(), reach_) < least_headroom || wasteful(area(), reach_)) {
      refit(affordable_board(engine_info(), reach_), reach_);
    }
  }
  const int64_t room = headroom(intersection(area(), plane), reach_);
  const int64_t pass = engine_->generations_per_pass();
  return std::min(wanted, room < pass ? room : room / pass * pass);
}

Advanced World::advance(int64_t generations, const std::stop_token& stop) {
  const auto count_in = [this](int64_t done) {
    if (open_ && !reach_.empty()) reach_ = reach_.grown(done);
    if (done > 0) revision_ = next_serial();
    generation_ += done;
  };
  Advanced total;
  while (total.generations < generations && !stop.stop_requested()) {
    const int64_t countable =
        std::numeric_limits<int64_t>::max() - std::max<int64_t>(generation_, 0);
    if (countable == 0) throw LimitReached("the generation count would pass 2^63");
    const int64_t count =
        generations_with_room(std::min(generations - total.generations, countable));
    try {
      const Advanced done = engine_->advance(count, stop);
      count_in(done.generations);
      total.generations += done.generations;
      total.elapsed += done.elapsed;
    } catch (const PartialAdvance& partial) {
      count_in(partial.generations);
      throw;
    }
  }
  return total;
}

Census World::census() const {
  Census found = engine_->census();
  if (found.population > 0) found.bounds = found.bounds.moved(corner_);
  return found;
}

Bitmap World::read(Rect cells) const {
  if (cells.empty()) return {};
  require_host_memory(cells.size());
  const Rect inside = intersection(cells, area());
  if (inside == cells) return engine_->read(cells.moved(-corner_));
  Bitmap result(cells.size());
  for_each_band(inside, [&](Rect band) {
    result.paste(band.corner() - cells.corner(), engine_->read(band.moved(-corner_)));
  });
  return result;
}

View World::view(Rect cells, int level) const {
  const Rect inside = intersection(cells, area());
  if (inside.empty()) return {.origin = cells.corner(), .level = level};
  const Rect local = inside.moved(-corner_);
  const int64_t side = int64_t{1} << level;
  const Point first{local.x / side, local.y / side};
  const Size count{divide_up(local.right(), side) - first.x,
                   divide_up(local.bottom(), side) - first.y};
  return {.origin = corner_ + Point{first.x * side, first.y * side},
          .level = level,
          .image = engine_->reduce({rect_at(first, count), level})};
}

void World::make_room(Rect cells) {
  if (!open_ || cells.empty()) return;
  require_on_plane(cells.corner());
  if (!area().contains(cells)) {
    reach_ = census().bounds;
    refit(affordable_board(engine_info(), enclosing(reach_, cells)), reach_);
  }
  reach_ = enclosing(reach_, cells);
}

void World::write(Point corner, const Bitmap& cells, Blend blend) {
  if (open_ && blend != Blend::erase) make_room(cells.census().bounds.moved(corner));
  for_each_band(intersection(rect_at(corner, cells.size()), area()), [&](Rect band) {
    Bitmap result = blend == Blend::copy ? Bitmap(band.size()) : read(band);
    result.paste(corner - band.corner(), cells, blend);
    revision_ = next_serial();
    engine_->write(band.corner() - corner_, result);
  });
}

void World::fill(Rect cells, Soup soup) {
  if (soup.density > 0) make_room(cells);
  const Rect inside = intersection(cells, area());
  if (inside.empty()) return;
  revision_ = next_serial();
  engine_->fill(inside.moved(-corner_), soup);
}

void World::switch_engine(EngineChoice choice) {
  carry_to(build(choice, spec()), corner_, open_ ? reach_ : area());
  choice_ = std::move(choice);
}

void World::reshape(const BoardSpec& spec) {
  const bool opening = spec.edges == Edges::open;
  const Rect live = census().bounds;
  const Rect board = opening ? roomy_board(live) : centred(spec.size);
  const Point shift = open_ && !board.contains(live) ? way_to_middle(live) : Point{};
  carry_to(build(choice_, {board.size(), spec.edges, spec.rule}), board.corner() - shift, live);
  corner_ = board.corner();
  open_ = opening;
  reach_ = live;
}

void World::turn(Turn turn) {
  const BoardSpec before = engine_->spec();
  const Rect live = census().bounds;
  const Rect after = turned_within(before.size, live.moved(-corner_), turn);
  if (!engine_->try_turn(turn)) {
    const Bitmap cells = read(live).turned(turn);
    Built built = build({engine_name_, choice_.options},
                        {turned(before.size, turn), before.edges, before.rule});
    if (!live.empty()) built.engine->write(after.corner(), cells);
    adopt(std::move(built), corner_);
  }
  revision_ = next_serial();
  reach_ = turned_in_place(live, turn);
  const bool follows_cells = open_ && !live.empty();
  corner_ =
      follows_cells ? reach_.corner() - after.corner() : centred(engine_->spec().size).corner();
}

}  // namespace warplife
