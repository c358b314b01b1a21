#include "core/life/world.hpp"

#include <fmt/format.h>

#include <atomic>
#include <utility>

#include "core/base/error.hpp"
#include "core/life/choice.hpp"
#include "core/life/dense/growth.hpp"

namespace warplife {
namespace {

// A dense board gives way rather than grow by more than this for one edit.
constexpr int most_growth_for_an_edit = 64;

uint64_t next_serial() {
  static std::atomic<uint64_t> serials = 0;
  return ++serials;
}

Place way_to_middle(const Box& live) { return centred(live).corner() - live.corner(); }

// The smallest centred grid that holds `live` where it is.
Box grid_for(const Box& live) {
  return {0, 0, std::max<Int>(-2 * live.x, 2 * live.right() - 1),
          std::max<Int>(-2 * live.y, 2 * live.bottom() - 1)};
}

}  // namespace

// What the choice of an engine goes by.
struct World::Layout {
  BoardSpec spec;
  Box live;
  Ground ground = Ground::soup;
};

class Scout {};

World::World(const EngineTable& table, EngineChoice choice, const Start& start,
             const std::optional<Int>& planned)
    : table_(&table), choice_(std::move(choice)) {
  begin(start, false, planned);
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

void World::pin(bool pinned) { choice_.name = pinned ? engine_name_ : ""; }

std::optional<std::string> World::engine_on_trial() const { return std::nullopt; }

World::Layout World::layout_of(const Start& start) {
  if (const auto* board = std::get_if<SoupBoard>(&start)) {
    const Box live = board->soup.density > 0 ? centred(board->spec.size) : Rect{};
    const bool open = board->spec.edges == Edges::open;
    // However thin it is, a soup is made cell by cell.
    const Ground ground =
        open || live.empty() ? ground_of(board->spec.edges, {live.cells(), live}) : Ground::soup;
    return {board->spec, live, live.cells() > max_side ? Ground::soup : ground};
  }
  const auto& pattern = std::get<Pattern>(start);
  const Grid grid = pattern.grid.value_or(Grid{{}, Edges::open});
  Box live = pattern.cells.bounds();
  require_on_plane(live);
  if (!within_limit(pattern.generation)) {
    throw Error(fmt::format("the generation is over the limit of 2^{}", limit_exponent));
  }
  if (const Box board = centred(grid.size); pattern.grid && !board.contains(live)) {
    if (!pattern.positioned) live = centred(live);
    if (!board.contains(live)) {
      throw Error(fmt::format("the pattern does not fit a {} board: it needs {}",
                              format_size(board), format_size(grid_for(live))));
    }
  }
  // A tree that is far smaller than its bitmap repeats itself, however crowded it is.
  const bool repeats = 64 * Int(pattern.cells.bytes()) < live.cells();
  return {{grid.size, grid.edges, pattern.rule.value_or(Rule())},
          live,
          ground_of(grid.edges, {repeats ? 0 : pattern.cells.population(), live})};
}

const EngineInfo& World::pick(const EngineChoice& choice, const Layout& layout) const {
  return choice.name.empty() ? default_engine(*table_, layout.spec, layout.ground, layout.live)
                             : find_engine(*table_, choice.name);
}

void World::adopt(std::unique_ptr<Universe> universe, const EngineInfo& info,
                  const BoardSpec& spec) {
  engine_name_ = info.name;
  engine_serial_ = revision_ = next_serial();
  universe_ = std::move(universe);
  edges_ = spec.edges;
  rule_ = spec.rule;
}

void World::begin(const Start& start, bool keeps_engine, const std::optional<Int>&) {
  const Layout layout = layout_of(start);
  const auto put_cells = [&](Universe& universe) {
    if (layout.live.empty()) return;
    if (const auto* board = std::get_if<SoupBoard>(&start)) {
      return universe.fill(layout.live, board->soup);
    }
    const Cells cells = std::get<Pattern>(start).cells.trimmed();
    universe.paste(cells.moved(layout.live.corner() - cells.frame().corner()), Blend::copy);
  };
  const bool open = layout.spec.edges == Edges::open;
  const bool same_grid = universe_ && layout.spec.edges == edges_ && layout.spec.rule == rule_ &&
                         (open || layout.spec.size == spec().size);
  // There may be no memory for a second dense board, and this one cannot fail to take the cells.
  const bool same_board = same_grid && engine() != nullptr &&
                          engine()->spec() == dense_board(layout.spec, layout.live) &&
                          (keeps_engine || !choice_.name.empty() || layout.ground != Ground::open);
  if (same_board || (same_grid && keeps_engine && engine() == nullptr)) {
    revision_ = next_serial();
    universe_->clear(layout.live);
    put_cells(*universe_);
  } else {
    const bool stays =
        keeps_engine && same_grid && !obstacle(engine_info(), layout.spec, layout.live);
    const EngineInfo& info = stays ? engine_info() : pick(choice_, layout);
    std::unique_ptr<Universe> fresh =
        make_universe(info, layout.spec, layout.live, choice_.options);
    put_cells(*fresh);
    adopt(std::move(fresh), info, layout.spec);
  }
  const auto* pattern = std::get_if<Pattern>(&start);
  generation_ = pattern != nullptr ? pattern->generation : 0;
  description_ = pattern != nullptr ? pattern->description : Description{};
}

void World::load(const Start& start) { begin(start, false, std::nullopt); }

void World::restore(const Start& start) { begin(start, true, std::nullopt); }

BoardSpec World::spec() const { return {size_of(area()), edges_, rule_}; }

Pattern World::outline() const {
  return {.rule = rule_,
          .grid = edges_ == Edges::open ? std::nullopt : std::optional(Grid{spec().size, edges_}),
          .generation = generation_,
          .description = description_};
}

Pattern World::pattern() const {
  Pattern result = outline();
  result.cells = read(extent().bounds);
  return result;
}

Progress World::advance_slice(const Int& at_most, Seconds budget, const std::stop_token& stop) {
  static const Int last_generation = power_of_two(limit_exponent);
  Progress done;
  if (at_most <= 0) return done;
  if (generation_ >= last_generation) {
    throw LimitReached(fmt::format("the generation count would pass 2^{}", limit_exponent));
  }
  const auto count_in = [&] {
    if (done.generations > 0) revision_ = next_serial();
    generation_ += done.generations;
  };
  try {
    universe_->advance(std::min<Int>(at_most, last_generation - generation_), budget, stop, done);
  } catch (...) {
    count_in();
    throw;
  }
  count_in();
  return done;
}

Progress World::advance(const Int& generations, const std::stop_token& stop) {
  Progress total;
  while (total.generations < generations && !stop.stop_requested()) {
    total += advance_slice(generations - total.generations, Seconds(1), stop);
  }
  return total;
}

void World::make_room(const Box& cells) {
  if (edges_ != Edges::open || cells.empty()) return;
  require_on_plane(cells);
  if (engine() != nullptr && choice_.name.empty() &&
      enclosing(area(), cells).cells() > most_growth_for_an_edit * area().cells()) {
    carry_to(choice_, spec(), cells);
  }
  universe_->make_room(cells);
}

// A board is changed in place, so a failure may come halfway. A tree is replaced whole.
template <typename Change>
void World::change(Change change) {
  if (engine() != nullptr) revision_ = next_serial();
  change();
  revision_ = next_serial();
}

void World::paste(const Cells& cells, Blend blend) {
  if (edges_ == Edges::open && blend != Blend::erase) make_room(cells.bounds());
  change([&] { universe_->paste(cells, blend); });
}

void World::fill(const Box& cells, Soup soup) {
  if (soup.density > 0) make_room(cells);
  change([&] { universe_->fill(cells, soup); });
}

// Copies the cells to a new universe that also has room for `coming`, then lets the old one go.
void World::carry_to(const EngineChoice& choice, const BoardSpec& spec, const Box& coming) {
  const Extent now = extent();
  const bool bounding = edges_ == Edges::open && spec.edges != Edges::open;
  const Place shift = bounding && !Box(centred(spec.size)).contains(now.bounds)
                          ? way_to_middle(now.bounds)
                          : Place{};
  const Box live = enclosing(now.bounds.moved(shift), coming);
  // A board that has leapt may need to again, so that engine stays for as long as it can.
  const bool stays =
      choice.name.empty() && engine() == nullptr && !obstacle(engine_info(), spec, live);
  const EngineInfo& info =
      stays ? engine_info()
            : pick(choice, {spec, live, ground_of(spec.edges, {now.population, live})});
  std::unique_ptr<Universe> fresh = make_universe(info, spec, live, choice.options);
  fresh->copy_from(*universe_, now.bounds, shift);
  adopt(std::move(fresh), info, spec);
}

void World::switch_engine(EngineChoice choice) {
  carry_to(choice, spec(), {});
  choice_ = std::move(choice);
}

void World::reshape(const BoardSpec& spec) { carry_to(choice_, spec, {}); }

void World::turn(Turn turn) {
  const Box live = extent().bounds;
  const bool open = edges_ == Edges::open;
  if (open) require_on_plane(turned_in_place(live, turn));
  if (universe_->try_turn(turn)) {
    revision_ = next_serial();
    return;
  }

  const BoardSpec after{turned(spec().size, turn), edges_, rule_};
  const Cells cells = read(live).crop(open ? live : area()).turned(turn);
  std::unique_ptr<Universe> fresh =
      make_universe(engine_info(), after, cells.bounds(), choice_.options);
  fresh->paste(cells.trimmed(), Blend::copy);
  adopt(std::move(fresh), engine_info(), after);
}

}  // namespace warplife
